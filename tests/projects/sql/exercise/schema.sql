CREATE TABLE staff (name TEXT, team TEXT, pay INTEGER);
