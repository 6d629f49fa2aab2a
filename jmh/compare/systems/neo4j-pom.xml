<project xmlns="http://maven.apache.org/POM/4.0.0">
  <!-- Only fetches Neo4j Community (GPL-3.0), to run as a separate process beside Weft. -->
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.weft</groupId>
  <artifactId>neo4j-peer</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>${neo4j.version}</version>
    </dependency>
  </dependencies>
</project>
