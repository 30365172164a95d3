#!/usr/bin/env python3
"""Magic Pyramid, the reference solution in Python. It meets in the middle.

A state is 36 letters. Renaming the colours changes nothing that matters, so a state always has
them in order of first appearance, and the 24 solved colourings are one state.
"""
import sys
from typing import Dict, List

NAMES = "xuvwXUVW*"
Paths = Dict[bytes, str]  # for each state, the moves that a search made to reach it


def renamed(state: bytes) -> bytes:
    order = bytes(sorted(b"abcd", key=state.index))
    return state.translate(bytes.maketrans(order, b"abcd"))


def inverse(move: bytes) -> bytes:
    return bytes(move.index(triangle) for triangle in range(len(move)))


def next_layer(layer: List[bytes], moves: List[bytes], own: Paths, other: Paths) -> List[bytes]:
    """Returns the new states one move on. It stops at a state that the other side has."""
    found = []
    for state in layer:
        path = own[state]
        colour_of = state.ljust(256)
        last_face = path[-1:].lower().strip("*")
        for name, move in zip(NAMES, moves):
            if name.lower() == last_face:  # turning one face twice running is never shortest
                continue
            moved = renamed(move.translate(colour_of))
            if moved not in own:
                own[moved] = path + name
                found.append(moved)
                if moved in other:
                    return found
    return found


def solve(start: bytes, goal: bytes, moves: List[bytes]) -> str:
    """Each round adds a whole layer to one side, so the first meeting is a shortest solution."""
    undoings = [inverse(move) for move in moves]
    from_start, from_goal = {start: ""}, {goal: ""}
    ahead, behind = [start], [goal]
    newest = start
    while newest not in from_start or newest not in from_goal:
        if len(ahead) <= len(behind):
            ahead = next_layer(ahead, moves, from_start, from_goal)
            newest = ahead[-1]
        else:
            behind = next_layer(behind, undoings, from_goal, from_start)
            newest = behind[-1]
    return from_start[newest] + from_goal[newest][::-1]


def main(face_of: List[int], turns: List[List[int]]) -> None:
    """In a turn, triangle i takes the colour of turns[face][i]. Triangles count from 0."""
    colours, *numbers = sys.stdin.read().split()
    clockwise = [bytes(turn) for turn in turns]
    repaint = bytes(int(number) - 1 for number in numbers)
    moves = clockwise + [inverse(turn) for turn in clockwise] + [repaint]
    goal = bytes(b"abcd"[face] for face in face_of)
    print(solve(renamed(colours.encode()), renamed(goal), moves))
