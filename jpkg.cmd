@echo off
rem Runs jpkg on Windows: the jpkg.jar beside this file, or else this checkout's, which it builds if it is missing.
setlocal DisableDelayedExpansion

set "JPKG_JAVA=java.exe"
if defined JAVA_HOME set "JPKG_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if defined JAVA_HOME (
  if not exist "%JPKG_JAVA%" goto :no_java
) else (
  for %%j in (java.exe) do if "%%~$PATH:j"=="" goto :no_java
)

set "JPKG_JAR=%~dp0jpkg.jar"
if exist "%JPKG_JAR%" goto :run
if not exist "%~dp0pom.xml" goto :no_jar
set "JPKG_JAR=%~dp0bundler\target\jpkg.jar"
if exist "%JPKG_JAR%" goto :run

echo Building jpkg ... 1>&2
call mvn -B -q -f "%~dp0pom.xml" -pl bundler -am -Dmaven.test.skip=true package 1>&2
if not exist "%JPKG_JAR%" goto :no_build

:run
set JPKG_JVM_FLAGS=-XX:+UseSerialGC
if exist "%~dp0bundler\jvm.flags" set JPKG_JVM_FLAGS="@%~dp0bundler\jvm.flags"
"%JPKG_JAVA%" %JPKG_JVM_FLAGS% %JPKG_JAVA_OPTIONS% -jar "%JPKG_JAR%" %*
exit /b %ERRORLEVEL%

:no_java
echo error: Java was not found 1>&2
echo   Install Java 17 or later, and put it on PATH or name its folder in JAVA_HOME. 1>&2
exit /b 1

:no_jar
echo error: jpkg.jar was not found 1>&2
echo   Put it in the folder that holds jpkg.cmd. 1>&2
exit /b 1

:no_build
echo error: jpkg could not be built 1>&2
echo   That needs Maven and a JDK, 17 or later. 1>&2
exit /b 1
