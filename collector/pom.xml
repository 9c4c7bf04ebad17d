<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.faultline</groupId>
    <artifactId>faultline-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>faultline-collector</artifactId>
  <description>Reads sources, parses and redacts them, and publishes observations.</description>

  <dependencies>
    <dependency>
      <groupId>dev.faultline</groupId>
      <artifactId>faultline-schemas</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-yaml</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
  </dependencies>
</project>
