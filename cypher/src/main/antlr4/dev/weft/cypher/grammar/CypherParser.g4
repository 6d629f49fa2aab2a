// Cypher 5, with Memgraph's spellings.
//
// ANTLR interprets its lookahead until it has cached it, which is slow in a fresh JVM. So most decisions here take one
// token, and only a keyword that could also be a variable makes one look past a nested expression. Three things help:
//  - Retagger marks the few tokens whose meaning depends on what lies beyond a closing bracket.
//  - Operators of neighbouring precedence share one flat rule, and ExpressionBuilder groups them.
//  - Rules accept a little too much where that saves a decision. The builders and the binder refuse the rest, and say why.
parser grammar CypherParser;

options { tokenVocab = CypherLexer; }

// ConstantLists gives the first of these types, and Retagger the others.
tokens {
    CONSTANT_LIST,          // a whole list:                                  [1, 2, 3, …]
    LINKED_LPAREN,          // opens a node that a relationship follows:      (a)-->(b)
    COMPREHENSION_LBRACKET, // opens a comprehension:                         [x IN xs]
    BODY_BAR,               // comes before the body of a loop:               [x IN xs WHERE x:A|B | x.name]
    FIRST_WHEN              // follows a CASE that has no subject
}

statement
    : option* (periodicCommit? query | use? (schemaCommand | show | terminate | administration) | maintenance)
      SEMICOLON* EOF
    ;

option         : EXPLAIN | PROFILE | CYPHER version=(INTEGER | FLOAT)? (name EQ (name | INTEGER))* ;
periodicCommit : USING PERIODIC COMMIT INTEGER? ;

// Queries

query       : singleQuery (union singleQuery)* ;
union       : UNION (ALL | DISTINCT)? ;
singleQuery : clause+ ;

clause
    : (match | call | unwind | loadCsv | update | use) paging*
    | with
    | returnClause
    | finish
    ;

update : create | merge | set | remove | delete | foreach ;

with           : WITH projection paging* (where paging*)? ;
returnClause   : RETURN projection orderBy? skip? limit? ;
finish         : FINISH ;
projection     : DISTINCT? (STAR | projectionItem) (COMMA projectionItem)* ;
projectionItem : expression (AS name)? ;
where          : WHERE expression ;

paging   : orderBy | skip | limit ;
orderBy  : ORDER BY sortItem (COMMA sortItem)* ;
sortItem : expression (ASC | ASCENDING | descending=(DESC | DESCENDING))? ;
skip     : (SKIP_ROWS | OFFSET) expression ;
limit    : LIMIT expression ;

match : OPTIONAL? MATCH pattern hint* where? ;
hint
    : USING (RANGE | TEXT | POINT)? INDEX SEEK? variable COLON name LPAREN names RPAREN
    | USING SCAN variable COLON name
    | USING JOIN ON names
    ;

unwind : UNWIND expression AS name ;
use    : USE qualifiedName arguments? ;

loadCsv
    : LOAD CSV (WITH HEADERS)? FROM expression ((WITH | NO) HEADER memgraphCsvOption*)? AS name csvOption*
    | LOAD format=(PARQUET | JSONL | JSON) FROM expression AS name csvOption*
    ;
memgraphCsvOption : IGNORE BAD | (DELIMITER | QUOTE | NULLIF) STRING ;
csvOption
    : IGNORE (BAD | EXTRA | count=INTEGER (ROW | ROWS))
    | (FIELDTERMINATOR | ENCODING | ESCAPE | QUOTE | NULLIF) STRING
    ;

call          : OPTIONAL? CALL (subqueryCall | procedureCall) ;
subqueryCall  : (LPAREN (STAR | names)? RPAREN)? LBRACE query RBRACE inTransactions? ;
procedureCall : qualifiedName arguments? (YIELD yieldItems where?)? ;
yieldItems    : STAR | yieldItem (COMMA yieldItem)* ;
yieldItem     : column=name (AS alias=name)? ;

inTransactions : IN (expression? CONCURRENT)? TRANSACTIONS batchOption* ;
batchOption    : OF expression (ROW | ROWS) | ON ERROR (CONTINUE | BREAK | FAIL) | REPORT STATUS AS name ;

create      : (CREATE | INSERT) pattern ;
merge       : MERGE path mergeAction* ;
mergeAction : ON (CREATE | MATCH) set ;
set         : SET setItem (COMMA setItem)* ;
setItem     : term ((EQ | PLUS_EQ) expression | labelExpression) ;
remove      : REMOVE removeItem (COMMA removeItem)* ;
removeItem  : term labelExpression? ;
delete      : (DETACH | NODETACH)? DELETE expressions ;
foreach     : FOREACH LPAREN name IN expression BODY_BAR update+ RPAREN ;

// Patterns

pattern : path (COMMA path)* ;
path    : (variable EQ)? selector? (shortestPath | (chain | parenthesizedPath)+) ;

selector
    : (ANY | ALL) SHORTEST (PATH | PATHS)?
    | (ANY INTEGER? | ALL) (PATH | PATHS)?
    | SHORTEST INTEGER? (PATH | PATHS)? (GROUP | GROUPS)?
    ;

shortestPath      : (SHORTESTPATH | ALLSHORTESTPATHS) LPAREN chain RPAREN ;
parenthesizedPath : LPAREN path where? RPAREN quantifier? ;
quantifier        : PLUS | STAR | LBRACE (exactly=INTEGER | min=INTEGER? COMMA max=INTEGER?) RBRACE ;

chain      : (LPAREN | LINKED_LPAREN) nodeFiller RPAREN (relationship (LPAREN | LINKED_LPAREN) nodeFiller RPAREN)* ;
nodeFiller : variable? labelExpression? properties? where? ;
properties : map | PARAMETER ;

relationship       : LT? (MINUS | DASH) (LBRACKET relationshipFiller RBRACKET)? (MINUS | DASH) GT? quantifier? ;
relationshipFiller : variable? labelExpression? hops? properties? where? ;
hops               : STAR algorithm=(BFS | WSHORTEST | ALLSHORTEST)? min=INTEGER? (DOT_DOT max=INTEGER?)? hopLambdas? ;
hopLambdas         : lambda total=IDENTIFIER? lambda? ;
lambda             : LPAREN names BAR expression RPAREN ;

labelExpression : (COLON | IS) labelOr ;
labelOr         : labelAnd (BAR COLON? labelAnd)* ;
labelAnd        : labelTerm ((AMPERSAND | COLON) labelTerm)* ;
labelTerm
    : BANG* ( qualifiedName                                // with a dot, Memgraph's :row.label
            | PERCENT
            | LPAREN labelOr RPAREN
            | DOLLAR LPAREN expression RPAREN
            | PARAMETER (LPAREN expression RPAREN)?        // $any(…) and $all(…), or Memgraph's :$label
            )
    ;

// Expressions, from the loosest operators to the tightest

expression  : comparison ((OR | XOR | AND) comparison)* ;
comparison  : NOT* predicate (comparator predicate)* ;
predicate   : arithmetic (test+ | labelExpression test*)? ;
arithmetic  : term ((PLUS | MINUS | CONCAT | STAR | SLASH | PERCENT | CARET) term)* ;
term        : (PLUS | MINUS)* atom access* ;
expressions : expression (COMMA expression)* ;

comparator : EQ | NOT_EQ | LT | LT_EQ | GT | GT_EQ ;

test
    : (IN | CONTAINS | REGEX | (STARTS | ENDS) WITH) arithmetic      # binaryTest
    | IS NOT? NULL                                                   # nullTest
    | (IS NOT? (TYPED | COLON_COLON) | COLON_COLON) type             # typeTest
    | IS NOT? form=IDENTIFIER? NORMALIZED                            # normalizedTest
    ;

access
    : DOT name
    | LBRACKET (from=expression (DOT_DOT to=expression?)? | DOT_DOT to=expression?) RBRACKET
    ;

atom
    : (INTEGER | FLOAT | STRING | CONSTANT_LIST | TRUE | FALSE | NULL)                            # literal
    | PARAMETER                                                                                   # parameter
    | LPAREN expression RPAREN                                                                    # parenthesized
    | LBRACKET expressions? RBRACKET                                                              # listLiteral
    | map                                                                                         # mapLiteral
    | COMPREHENSION_LBRACKET iteration (BODY_BAR expression)? RBRACKET                            # listComprehension
    | COMPREHENSION_LBRACKET (variable EQ)? chain where? BODY_BAR expression RBRACKET             # patternComprehension
    | (LINKED_LPAREN nodeFiller RPAREN relationship)+ LPAREN nodeFiller RPAREN                    # patternPredicate
    | shortestPath                                                                                # shortestPathValue
    | CASE (FIRST_WHEN | subject=expression WHEN) branch (WHEN branch)* (ELSE otherwise=expression)? END # caseExpression
    | (EXISTS | COUNT | COLLECT) LBRACE (query | pattern where?) RBRACE                           # subquery
    | (ALL | ANY | NONE | SINGLE) LPAREN name IN expression where RPAREN                          # quantified
    | REDUCE LPAREN name EQ expression COMMA name IN expression BODY_BAR expression RPAREN        # reduce
    | EXTRACT LPAREN iteration BODY_BAR expression RPAREN                                         # extract
    | TRIM LPAREN side=(BOTH | LEADING | TRAILING)? FROM? expression (FROM expression)? RPAREN    # trim
    | plainName (DOT name)* LPAREN (STAR | DISTINCT? expressions)? RPAREN                         # functionCall
    | variable LBRACE (mapSelector (COMMA mapSelector)*)? RBRACE                                  # mapProjection
    | variable                                                                                    # variableReference
    ;

iteration   : name IN expression where? ;
branch      : condition (COMMA condition)* THEN expression ;
condition   : comparator predicate | test | expression ;
map         : LBRACE (entry (COMMA entry)*)? RBRACE ;
entry       : name COLON expression ;
mapSelector : DOT (STAR | name) | entry | variable ;
arguments   : LPAREN expressions? RPAREN ;

type        : typeTerm (BAR typeTerm)* ;
typeTerm    : ((LIST | ARRAY | ANY VALUE?) LT type GT | typeName) notNull? listSuffix* ;
listSuffix  : (LIST | ARRAY) notNull? ;
notNull     : NOT NULL | BANG ;
typeName
    : (ZONED | LOCAL | SIGNED) name
    | (TIME | TIMESTAMP) (WITH | WITHOUT) (TIME ZONE | TIMEZONE)
    | ANY? (PROPERTY VALUE | NODE | VERTEX | RELATIONSHIP | EDGE | MAP)
    | ANY VALUE?
    | IDENTIFIER | NULL | PATH | POINT
    ;

// Schema and administration

schemaCommand
    : CREATE kind=(RANGE | TEXT | POINT | LOOKUP | FULLTEXT | VECTOR)? INDEX schemaName? ifNotExists?
        FOR chain ON indexed schemaOptions?                                                       # createIndex
    | CREATE CONSTRAINT schemaName? ifNotExists? FOR chain REQUIRE keys requirement schemaOptions? # createConstraint
    | DROP (INDEX | CONSTRAINT) schemaName (IF EXISTS)?                                           # dropByName
    | (CREATE | DROP) EDGE? INDEX ON COLON name (LPAREN names RPAREN)?                            # memgraphIndex
    | (CREATE | DROP) CONSTRAINT ON chain ASSERT
        (EXISTS keys | key (COMMA key)* requirement)                                              # memgraphConstraint
    ;

schemaName    : name | PARAMETER ;
ifNotExists   : IF NOT EXISTS ;
schemaOptions : OPTIONS properties ;
indexed       : keys | EACH LBRACKET key (COMMA key)* RBRACKET | EACH? name LPAREN variable RPAREN ;
keys          : key | LPAREN key (COMMA key)* RPAREN ;
key           : variable DOT name ;
requirement
    : IS (NODE | RELATIONSHIP | REL)? (UNIQUE | KEY)
    | IS NOT NULL
    | (IS (TYPED | COLON_COLON) | COLON_COLON) type
    ;

// What is shown is a run of words, such as RANGE INDEXES or FUNCTIONS EXECUTABLE BY CURRENT USER.
show      : SHOW ALL? plainName+ ids? results? ;
terminate : TERMINATE (TRANSACTION | TRANSACTIONS) ids results? ;
ids       : id (COMMA id)* ;
id        : STRING | PARAMETER | CONSTANT_LIST | LBRACKET STRING (COMMA STRING)* RBRACKET ;
results   : where | YIELD yieldItems paging* where? returnClause? ;

maintenance : STORAGE MODE IDENTIFIER | FREE MEMORY | CREATE SNAPSHOT ;

// UserCommandBuilder reads the words of the commands on users, and refuses the others.
administration
    : ( (CREATE (OR REPLACE)? | DROP) (DATABASE | ALIAS | USER | ROLE) schemaName
      | ALTER | RENAME | START | STOP | GRANT | DENY | REVOKE
      ) ~SEMICOLON*
    ;

// Names. Any keyword can be one, but those with a syntax of their own cannot name a function, and a few not a variable.

names         : name (COMMA name)* ;
qualifiedName : name (DOT name)* ;

name     : variable | CASE | DISTINCT | NOT | NULL | TRUE | FALSE ;
variable
    : plainName
    | ALL | ALLSHORTESTPATHS | ANY | EXTRACT | IS | NONE | REDUCE | SHORTESTPATH | SINGLE | TRIM | WHERE | YIELD
    ;

plainName
    : IDENTIFIER | ESCAPED_NAME
    | ALIAS | ALLSHORTEST | ALTER | AND | ARRAY | AS | ASC | ASCENDING | ASSERT | BAD | BFS | BOTH | BREAK | BY | CALL
    | COLLECT | COMMIT | CONCURRENT | CONSTRAINT | CONTAINS | CONTINUE | COUNT | CREATE | CSV | CYPHER | DATABASE
    | DELETE | DELIMITER | DENY | DESC | DESCENDING | DETACH | DROP | EACH | EDGE | ELSE | ENCODING | END | ENDS | ERROR
    | ESCAPE | EXISTS | EXPLAIN | EXTRA | FAIL | FIELDTERMINATOR | FINISH | FOR | FOREACH | FREE | FROM | FULLTEXT
    | GRANT | GROUP | GROUPS | HEADER | HEADERS | IF | IGNORE | IN | INDEX | INSERT | JOIN | KEY | LEADING | LIMIT
    | LIST | LOAD | LOCAL | LOOKUP | MAP | MATCH | MEMORY | MERGE | MODE | NO | NODE | NODETACH | NORMALIZED | NULLIF
    | OF | OFFSET | ON | OPTIONAL | OPTIONS | OR | ORDER | PATH | PATHS | PERIODIC | POINT | PROFILE | PROPERTY | QUOTE
    | RANGE | REL | RELATIONSHIP | REMOVE | RENAME | REPLACE | REPORT | REQUIRE | RETURN | REVOKE | ROLE | ROW | ROWS
    | SCAN | SEEK | SET | SHORTEST | SHOW | SIGNED | SKIP_ROWS | SNAPSHOT | START | STARTS | STATUS | STOP | STORAGE
    | TERMINATE | TEXT | THEN | TIME | TIMESTAMP | TIMEZONE | TRAILING | TRANSACTION | TRANSACTIONS | TYPED | UNION
    | UNIQUE | UNWIND | USE | USER | USING | VALUE | VECTOR | VERTEX | WHEN | WITH | WITHOUT | WSHORTEST | XOR | ZONE
    | ZONED | JSON | JSONL | PARQUET
    ;
