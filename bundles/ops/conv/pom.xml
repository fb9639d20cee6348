<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-ops</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-ops-conv</artifactId>
  <name>${project.artifactId}</name>
  <description>Convolution, pooling and resizing.</description>

  <!-- Tests run the ops that these ones decompose into. -->
  <dependencies>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-ops-shape</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-ops-elementwise</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-ops-reduce</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
