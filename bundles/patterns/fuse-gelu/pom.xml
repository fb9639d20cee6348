<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-patterns</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-pattern-fuse-gelu</artifactId>
  <name>${project.artifactId}</name>
  <description>Recognises GELU where an exporter has spelled it out.</description>
</project>
