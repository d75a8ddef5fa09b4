<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jpkg</groupId>
    <artifactId>jpkg-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jpkg-bootstrap</artifactId>
  <description>Tests the JavaScript that runs inside an executable. The bundler module packs it.</description>

  <build>
    <testSourceDirectory>test/java</testSourceDirectory>
  </build>
</project>
