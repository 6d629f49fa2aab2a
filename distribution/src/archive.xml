<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>src/bin/weft</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../build/java-home</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../build/launch.sh</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>../server/target/weft.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>src/README.md</source>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>target/licenses</directory>
      <outputDirectory>licenses</outputDirectory>
      <fileMode>0644</fileMode>
    </fileSet>
    <fileSet>
      <directory>../docs</directory>
      <outputDirectory>docs</outputDirectory>
      <fileMode>0644</fileMode>
    </fileSet>
    <fileSet>
      <directory>../src-test-data/sample</directory>
      <outputDirectory>sample</outputDirectory>
      <fileMode>0644</fileMode>
    </fileSet>
  </fileSets>

  <dependencySets>
    <!-- The licences and notices that each library carries. -->
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <outputDirectory>licenses/${artifact.artifactId}</outputDirectory>
      <fileMode>0644</fileMode>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>**/*LICENSE*</include>
          <include>**/*NOTICE*</include>
        </includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
