<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-devices</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-device-cpu</artifactId>
  <name>${project.artifactId}</name>
  <description>The default device: Vector API kernels, threads, fusion and planned memory.</description>

  <dependencies>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-cpu-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-ops-quantise</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The tests run at each vector width that the machine has, and on the scalar loops. Only the
           widest run waits for written loops to be compiled; the others use them from the start. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>256-bit</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${test.jvmArgs} -XX:MaxVectorSize=32 -Dbenday.cpu.coldLoops=true</argLine>
              <reportNameSuffix>256-bit</reportNameSuffix>
            </configuration>
          </execution>
          <execution>
            <id>128-bit</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${test.jvmArgs} -XX:MaxVectorSize=16 -Dbenday.cpu.coldLoops=true</argLine>
              <reportNameSuffix>128-bit</reportNameSuffix>
            </configuration>
          </execution>
          <execution>
            <id>scalar</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${brief.jvmArgs}</argLine>
              <reportNameSuffix>scalar</reportNameSuffix>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
