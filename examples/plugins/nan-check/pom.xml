<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-example-plugins</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-example-nan-check</artifactId>
  <description>A device that stops at the first node to give a NaN.</description>

  <build>
    <finalName>nan-check</finalName>
  </build>
</project>
