<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jpkg</groupId>
    <artifactId>jpkg-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jpkg-vfs</artifactId>
  <description>The backpack format.</description>

  <dependencies>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
    </dependency>
    <!-- For the Node that runs the JavaScript reader. -->
    <dependency>
      <groupId>jpkg</groupId>
      <artifactId>jpkg-fetch</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
