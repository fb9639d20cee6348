<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-devices</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-device-ipu-sim</artifactId>
  <name>${project.artifactId}</name>
  <description>A simulated IPU: lowers a graph to tiles, runs it there, and counts cycles and bytes.</description>

  <dependencies>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-tile</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-ops-exchange</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-ops-graphcore</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-ops-pipeline</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-ops-random</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
