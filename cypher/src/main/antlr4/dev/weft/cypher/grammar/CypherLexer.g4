// Cypher's tokens. Every text lexes: what is malformed becomes a token too, so that errors are raised in one place.
lexer grammar CypherLexer;

options { caseInsensitive = true; }

// Whatever can be a name comes first, so that its type is at most IDENTIFIER. ANTLR keeps SKIP for itself.

ALIAS : 'ALIAS' ;                       ALL : 'ALL' ;                           ALLSHORTEST : 'ALLSHORTEST' ;
ALLSHORTESTPATHS : 'ALLSHORTESTPATHS' ; ALTER : 'ALTER' ;                       AND : 'AND' ;
ANY : 'ANY' ;                           ARRAY : 'ARRAY' ;                       AS : 'AS' ;
ASC : 'ASC' ;                           ASCENDING : 'ASCENDING' ;               ASSERT : 'ASSERT' ;
BAD : 'BAD' ;                           BFS : 'BFS' ;                           BOTH : 'BOTH' ;
BREAK : 'BREAK' ;                       BY : 'BY' ;                             CALL : 'CALL' ;
CASE : 'CASE' ;                         COLLECT : 'COLLECT' ;                   COMMIT : 'COMMIT' ;
CONCURRENT : 'CONCURRENT' ;             CONSTRAINT : 'CONSTRAINT' ;             CONTAINS : 'CONTAINS' ;
CONTINUE : 'CONTINUE' ;                 COUNT : 'COUNT' ;                       CREATE : 'CREATE' ;
CSV : 'CSV' ;                           CYPHER : 'CYPHER' ;                     DATABASE : 'DATABASE' ;
DELETE : 'DELETE' ;                     DELIMITER : 'DELIMITER' ;               DENY : 'DENY' ;
DESC : 'DESC' ;                         DESCENDING : 'DESCENDING' ;             DETACH : 'DETACH' ;
DISTINCT : 'DISTINCT' ;                 DROP : 'DROP' ;                         EACH : 'EACH' ;
EDGE : 'EDGE' ;                         ELSE : 'ELSE' ;                         ENCODING : 'ENCODING' ;
END : 'END' ;                           ENDS : 'ENDS' ;                         ERROR : 'ERROR' ;
ESCAPE : 'ESCAPE' ;                     EXISTS : 'EXISTS' ;                     EXPLAIN : 'EXPLAIN' ;
EXTRA : 'EXTRA' ;                       EXTRACT : 'EXTRACT' ;                   FAIL : 'FAIL' ;
FALSE : 'FALSE' ;                       FIELDTERMINATOR : 'FIELDTERMINATOR' ;   FINISH : 'FINISH' ;
FOR : 'FOR' ;                           FOREACH : 'FOREACH' ;                   FREE : 'FREE' ;
FROM : 'FROM' ;                         FULLTEXT : 'FULLTEXT' ;                 GRANT : 'GRANT' ;
GROUP : 'GROUP' ;                       GROUPS : 'GROUPS' ;                     HEADER : 'HEADER' ;
HEADERS : 'HEADERS' ;                   IF : 'IF' ;                             IGNORE : 'IGNORE' ;
IN : 'IN' ;                             INDEX : 'INDEX' ;                       INSERT : 'INSERT' ;
IS : 'IS' ;                             JOIN : 'JOIN' ;                         JSON : 'JSON' ;
JSONL : 'JSONL' ;                       KEY : 'KEY' ;                           PARQUET : 'PARQUET' ;
LEADING : 'LEADING' ;                   LIMIT : 'LIMIT' ;                       LIST : 'LIST' ;
LOAD : 'LOAD' ;                         LOCAL : 'LOCAL' ;                       LOOKUP : 'LOOKUP' ;
MAP : 'MAP' ;                           MATCH : 'MATCH' ;                       MEMORY : 'MEMORY' ;
MERGE : 'MERGE' ;                       MODE : 'MODE' ;                         NO : 'NO' ;
NODE : 'NODE' ;                         NODETACH : 'NODETACH' ;                 NONE : 'NONE' ;
NORMALIZED : 'NORMALIZED' ;             NOT : 'NOT' ;                           NULL : 'NULL' ;
NULLIF : 'NULLIF' ;                     OF : 'OF' ;                             OFFSET : 'OFFSET' ;
ON : 'ON' ;                             OPTIONAL : 'OPTIONAL' ;                 OPTIONS : 'OPTIONS' ;
OR : 'OR' ;                             ORDER : 'ORDER' ;                       PATH : 'PATH' ;
PATHS : 'PATHS' ;                       PERIODIC : 'PERIODIC' ;                 POINT : 'POINT' ;
PROFILE : 'PROFILE' ;                   PROPERTY : 'PROPERTY' ;                 QUOTE : 'QUOTE' ;
RANGE : 'RANGE' ;                       REDUCE : 'REDUCE' ;                     REL : 'REL' ;
RELATIONSHIP : 'RELATIONSHIP' ;         REMOVE : 'REMOVE' ;                     RENAME : 'RENAME' ;
REPLACE : 'REPLACE' ;                   REPORT : 'REPORT' ;                     REQUIRE : 'REQUIRE' ;
RETURN : 'RETURN' ;                     REVOKE : 'REVOKE' ;                     ROLE : 'ROLE' ;
ROW : 'ROW' ;                           ROWS : 'ROWS' ;                         SCAN : 'SCAN' ;
SEEK : 'SEEK' ;                         SET : 'SET' ;                           SHORTEST : 'SHORTEST' ;
SHORTESTPATH : 'SHORTESTPATH' ;         SHOW : 'SHOW' ;                         SIGNED : 'SIGNED' ;
SINGLE : 'SINGLE' ;                     SKIP_ROWS : 'SKIP' ;                    SNAPSHOT : 'SNAPSHOT' ;
START : 'START' ;                       STARTS : 'STARTS' ;                     STATUS : 'STATUS' ;
STOP : 'STOP' ;                         STORAGE : 'STORAGE' ;                   TERMINATE : 'TERMINATE' ;
TEXT : 'TEXT' ;                         THEN : 'THEN' ;                         TIME : 'TIME' ;
TIMESTAMP : 'TIMESTAMP' ;               TIMEZONE : 'TIMEZONE' ;                 TRAILING : 'TRAILING' ;
TRANSACTION : 'TRANSACTION' ;           TRANSACTIONS : 'TRANSACTIONS' ;         TRIM : 'TRIM' ;
TRUE : 'TRUE' ;                         TYPED : 'TYPED' ;                       UNION : 'UNION' ;
UNIQUE : 'UNIQUE' ;                     UNWIND : 'UNWIND' ;                     USE : 'USE' ;
USER : 'USER' ;                         USING : 'USING' ;                       VALUE : 'VALUE' ;
VECTOR : 'VECTOR' ;                     VERTEX : 'VERTEX' ;                     WHEN : 'WHEN' ;
WHERE : 'WHERE' ;                       WITH : 'WITH' ;                         WITHOUT : 'WITHOUT' ;
WSHORTEST : 'WSHORTEST' ;               XOR : 'XOR' ;                           YIELD : 'YIELD' ;
ZONE : 'ZONE' ;                         ZONED : 'ZONED' ;

ESCAPED_NAME : ('`' ~[`\u0000]* '`')+ ;
IDENTIFIER   : NameStart NamePart* ;

PARAMETER : '$' (NameStart NamePart* | [0-9]+ | ESCAPED_NAME) ;

// A number takes in the letters after it, so that 0x1F is one token and 12ab is one mistake.
FLOAT   : (Digits? '.' Digits Exponent? | Digits Exponent) NamePart* ;
INTEGER : [0-9] NamePart* ;
STRING  : '\'' (~['\\] | '\\' .)* '\'' | '"' (~["\\] | '\\' .)* '"' ;

LPAREN : '(' ;              RPAREN : ')' ;              LBRACKET : '[' ;            RBRACKET : ']' ;
LBRACE : '{' ;              RBRACE : '}' ;              SEMICOLON : ';' ;           COLON : ':' ;
COLON_COLON : '::' ;        DOT : '.' ;                 DOT_DOT : '..' ;            DOLLAR : '$' ;
BAR : '|' ;                 CONCAT : '||' ;             AMPERSAND : '&' ;           BANG : '!' ;
PLUS : '+' ;                PLUS_EQ : '+=' ;            MINUS : '-' ;               STAR : '*' ;
SLASH : '/' ;               PERCENT : '%' ;             CARET : '^' ;               EQ : '=' ;
REGEX : '=~' ;              LT : '<' ;                  LT_EQ : '<=' ;              GT : '>' ;
GT_EQ : '>=' ;              COMMA : ',' ;               NOT_EQ : '<>' | '!=' ;

// What editors and web pages make of the hyphens in an arrow.
DASH : [\u2010-\u2015\uFE58\uFE63\uFF0D] ;

SPACE   : [\t-\r\u001C-\u0020\u0085\u00A0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000\uFEFF]+ -> skip ;
COMMENT : ('//' ~[\r\n]* | '/*' .*? '*/') -> skip ;

UNCLOSED : ['"`] | '/*' ;
UNKNOWN  : . ;

fragment Digits   : [0-9] ('_'? [0-9])* ;
fragment Exponent : 'E' [+\-]? Digits ;
fragment NamePart : NameStart | [0-9$\u00B7] ;

// The blocks that hold letters. Unicode's exact classes are hundreds of ranges, which ANTLR would unpack at each start.
fragment NameStart options { caseInsensitive = false; }
    : [A-Za-z_\u00AA\u00B5\u00BA\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u167F\u1681-\u1FFF\u2070-\u218F\u2C00-\u2DFF]
    | [\u3005-\uD7FF\uF900-\uFDFF\uFE70-\uFEFC\uFF10-\uFFDC\u{10000}-\u{EFFFF}]
    ;
