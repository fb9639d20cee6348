<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-ops</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-ops-sequence</artifactId>
  <name>${project.artifactId}</name>
  <description>Ops on sequences and optionals.</description>

  <!-- Tests run the ops that sequences fold into. -->
  <dependencies>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-ops-shape</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
