CREATE INDEX FOR (m:Movie) ON (m.title);
