<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-example-plugins</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-example-round-products</artifactId>
  <description>A transform that shows what a model loses when its products are kept in 16 bits.</description>

  <build>
    <finalName>round-products</finalName>
  </build>
</project>
