/* The conventions by which judges call a checker or a validator. */
#ifndef KIT_DIALECT_H
#define KIT_DIALECT_H

typedef enum dialect {
    AS_TESTLIB,
    AS_KATTIS, /* and DOMjudge */
    AS_CMS,
    AS_BOJ
} dialect;

#endif
