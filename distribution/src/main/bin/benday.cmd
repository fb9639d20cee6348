@echo off
rem Runs this distribution on a JDK 25 or newer. BENDAY_JAVA_OPTS adds JVM flags, which win over ours.
setlocal EnableExtensions DisableDelayedExpansion

set "java="
if defined JAVA_HOME call :try_java_home
if not defined java call :try_path
if not defined java goto no_java

rem The first word keeps the variable from being empty. Quotes would upset the comparisons.
set chosen=flags %JAVA_TOOL_OPTIONS% %JDK_JAVA_OPTIONS% %_JAVA_OPTIONS% %BENDAY_JAVA_OPTS%
set "chosen=%chosen:"=%"
rem The script benday, beside this one, gives the reason for each flag.
set "collector=-XX:+UseG1GC -XX:G1HeapRegionSize=1m"
set "heap=-XX:MaxRAMPercentage=80"
set "log=-Xlog:disable -Xlog:all=warning:stderr"
for %%w in (G1 Serial Parallel Z Shenandoah Epsilon) do call :drop_if_chosen collector Use%%wGC
call :drop_if_chosen collector G1HeapRegionSize
for %%w in (-Xmx MaxHeapSize MaxRAMPercentage) do call :drop_if_chosen heap %%w
for %%w in (-Xlog -verbose) do call :drop_if_chosen log %%w
set "flags=%collector% %heap% %log% --sun-misc-unsafe-memory-access=allow"

"%java%" %flags% %BENDAY_JAVA_OPTS% -jar "%~dp0..\lib\benday-launcher.jar" %*
exit /b %ERRORLEVEL%

rem Empties the variable that is named first, if the user's flags hold the word that comes second.
:drop_if_chosen
call set "rest=%%chosen:%2=%%"
if not "%rest%"=="%chosen%" set "%1="
exit /b

:try_java_home
set "candidate=%JAVA_HOME:"=%\bin\java.exe"
goto try_candidate

:try_path
set "candidate="
for %%j in (java.exe) do set "candidate=%%~$PATH:j"
goto try_candidate

rem --full-version prints a line such as "openjdk 25.0.3+9", and starts no JVM.
:try_candidate
if not defined candidate exit /b
if not exist "%candidate%" exit /b
set "version=0"
for /f "usebackq tokens=2 delims=.+- " %%v in (`call "%candidate%" --full-version 2^>nul`) do set "version=%%v"
if %version% GEQ 25 set "java=%candidate%"
exit /b

:no_java
>&2 echo error: Benday needs JDK 25 or newer, and none was found in JAVA_HOME or on the PATH.
>&2 echo Install one from https://adoptium.net/temurin/releases/?version=25 or set JAVA_HOME to one that you have.
exit /b 2
