<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-transforms</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-transform-decompose-sum</artifactId>
  <name>${project.artifactId}</name>
  <description>Turns sums into chains of additions, so that each term is freed early.</description>
</project>
