@echo off
rem Double-click this to start Whist. Arguments go to `whist serve`.
rem There are no bracketed blocks, which a folder such as "whist (1)" would break.
setlocal
title Whist
if not exist "%~dp0serve" goto still_zipped

rem Each is tried, as "python" may be only a shortcut to the Microsoft Store.
set "recent=import sys; sys.exit(sys.version_info < (3, 11))"
set "python=py -3"
%python% -c "%recent%" <nul >nul 2>nul
if "%errorlevel%"=="0" goto serve
set "python=python"
%python% -c "%recent%" <nul >nul 2>nul
if "%errorlevel%"=="0" goto serve

echo Whist needs Python 3.11 or later, which is free.
echo Install it from https://www.python.org/downloads/ and then double-click this file again.
goto stay_open

:still_zipped
echo Whist cannot start from inside the zip file, or away from its folder.
echo Right-click the zip file, choose Extract All, and double-click this file in the new folder.
goto stay_open

:serve
echo Starting Whist...
%python% "%~dp0serve" --or-next-port %*
if "%errorlevel%"=="0" exit /b 0
echo.
echo Whist has stopped. The lines above say why.

:stay_open
echo.
pause
exit /b 1
