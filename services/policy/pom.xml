<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.sluice</groupId>
    <artifactId>services</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>policy</artifactId>
  <description>Judges runs, nodes and storage by the rules of the site</description>

  <dependencies>
    <dependency>
      <groupId>io.sluice</groupId>
      <artifactId>rules</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
