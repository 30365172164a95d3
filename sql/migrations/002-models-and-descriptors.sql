-- From format 1 to 2. The runs that are there keep NULL in both columns, and so keep their
-- checksums. They are read by the rules of format 1 until they get a new table.
ALTER TABLE run ADD COLUMN model TEXT;
ALTER TABLE run ADD COLUMN descriptor TEXT;
