<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jpkg</groupId>
    <artifactId>jpkg-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jpkg-samples</artifactId>
  <description>Sample apps, the corpus, and the tests that run real executables.</description>

  <dependencies>
    <dependency>
      <groupId>jpkg</groupId>
      <artifactId>jpkg</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
