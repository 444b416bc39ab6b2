@echo off
rem Runs Shale from an unpacked distribution.
setlocal
set "SHALE_HOME=%~dp0.."
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -XX:+UseSerialGC -XX:FreqInlineSize=100 -XX:InlineSmallCode=1000 -XX:MaxInlineLevel=9 -Dsun.misc.unsafe.memory.access=allow %SHALE_OPTS% -cp "%SHALE_HOME%\launcher.jar;%SHALE_HOME%\lib\*;%SHALE_HOME%\lib\lsp\*" shale.launcher.Main %*
exit /b %ERRORLEVEL%
