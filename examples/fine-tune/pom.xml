<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-examples</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-example-fine-tune</artifactId>
  <description>Fine-tunes all-MiniLM-L6-v2 with a new classification head.</description>

  <dependencies>
    <!-- For its tokenizer and the trained model. -->
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-example-embeddings</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
