<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-patterns</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-pattern-expand-cast</artifactId>
  <name>${project.artifactId}</name>
  <description>A Cast moves in front of an Expand, where it has fewer elements to convert.</description>
</project>
