-- An unfinished sweep in format 1, which every later release has to read and resume.
PRAGMA application_id = 1114600820;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE results (number INTEGER PRIMARY KEY, "m", "n", status TEXT NOT NULL, "grundy", note, seconds, max_milliseconds, max_memory, up_to);
INSERT INTO "results" VALUES(0,1,2,'solved',0,NULL,0.002605,10000,1073741824,NULL);
INSERT INTO "results" VALUES(4,2,3,'solved',0,NULL,9.9e-05,10000,1073741824,NULL);
CREATE TABLE sweep (definition TEXT, axes TEXT, fields TEXT, complete INTEGER);
INSERT INTO "sweep" VALUES('{"question": ["grundy"], "game": "bash", "position": ["2..4"], "parameters": [["m", "1..2"]], "where": "", "first": "left", "misere": false, "at": false}','[["m", true], ["n", true]]','[["grundy", "grundy"]]',0);
COMMIT;
