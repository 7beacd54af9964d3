@echo off
rem Starts Tischrunde on Windows. docs/developers/platforms.md says how.
rem This file is plain ASCII, since cmd reads it in the console's code page. Every path stays in
rem quotes and out of bracketed blocks, since a folder's name may hold brackets or an ampersand.
setlocal EnableExtensions DisableDelayedExpansion
set "here=%~dp0"
set "store=%LOCALAPPDATA%\tischrunde-starter"
set "installer=https://astral.sh/uv/install.ps1"
set "status=1"
if not exist "%here%uv.lock" goto packed
if not exist "%here%src\start.py" goto packed
if not "%~1"=="" goto uv
title Tischrunde
call :say "Tischrunde startet. Lass dieses Fenster offen." "Tischrunde is starting. Leave this window open."

:uv
call :find_uv
if defined uv goto libraries
call :say "Tischrunde braucht das freie Programm uv, das Python und die Bibliotheken holt." "Tischrunde needs the free program uv, which fetches Python and the libraries."
echo.>&2
echo   Von / from:  "%installer%">&2
echo   Nach / to:   "%store%\uv">&2
echo.>&2
set "answer=n"
set /p "answer=uv installieren? / Install uv? (j/y/N) "
set "answer=%answer:"=%"
if /i "%answer%"=="j" goto install
if /i "%answer%"=="ja" goto install
if /i "%answer%"=="y" goto install
if /i "%answer%"=="yes" goto install
call :say "Nichts wurde installiert." "Nothing was installed."
goto wait

:install
rem An unmanaged installation changes no PATH. The modules of a newer PowerShell would break it.
set "UV_UNMANAGED_INSTALL=%store%\uv"
set "PSModulePath="
call powershell -NoProfile -ExecutionPolicy Bypass -Command "Invoke-Expression (Invoke-RestMethod '%installer%')"
call :find_uv
if not defined uv goto offline

:libraries
rem Each uv.lock has its own folder, so that an update replaces no file of a running table.
for %%F in ("%here%uv.lock") do set "libraries=%store%\libraries-%%~zF"
set "UV_PROJECT_ENVIRONMENT=%libraries%"
set "VIRTUAL_ENV="
rem Python for x64 also on ARM, which emulates it: two libraries have no build for ARM.
set options=--frozen --no-dev --no-build --no-install-project --extra x64
set "python=cpython->=3.11,<3.15-windows-x86_64-none"
"%uv%" sync --project "%here%." --python "%python%" %options% --offline 2>nul
if "%errorlevel%"=="0" goto run
call :say "Python und die Bibliotheken werden geholt. Das geschieht nur einmal und dauert ein paar Minuten." "Fetching Python and the libraries. This is needed only once and takes a few minutes."
"%uv%" sync --project "%here%." --python "%python%" %options%
if not "%errorlevel%"=="0" goto offline

:run
rem One line, since cmd reads on in the file afterwards, and an update may have replaced it by then.
"%libraries%\Scripts\python.exe" -I "%here%src\start.py" %* & goto ended

:ended
set "status=%errorlevel%"
if "%status%"=="0" exit /b 0
if "%status%"=="130" exit /b 130
call :say "Tischrunde wurde durch einen Fehler beendet. Der Grund steht oben." "Tischrunde stopped with an error. The reason is above."
goto wait

:packed
call :say "Entpacke zuerst die ganze ZIP-Datei: Rechtsklick, Alle extrahieren. Starte Tischrunde dann im neuen Ordner." "Unpack the whole ZIP file first: right click, Extract All. Then start Tischrunde in the new folder."
goto wait

:offline
call :say "Das Herunterladen ging nicht. Der erste Start braucht Internet: Verbinde Dich und starte noch einmal. Liegt es nicht daran, steht der Grund oben." "The download failed. The first start needs the internet: connect and start again. If that is not it, the reason is above."

:wait
echo.>&2
pause >&2
exit /b %status%

:say
echo.>&2
>&2 echo %~1
>&2 echo %~2
exit /b

:find_uv
rem A uv that was installed a moment ago is not yet on the PATH of a double click.
set "uv="
for %%F in (uv.exe) do set "uv=%%~$PATH:F"
if not defined uv if exist "%store%\uv\uv.exe" set "uv=%store%\uv\uv.exe"
if not defined uv if exist "%USERPROFILE%\.local\bin\uv.exe" set "uv=%USERPROFILE%\.local\bin\uv.exe"
if not defined uv if exist "%USERPROFILE%\.cargo\bin\uv.exe" set "uv=%USERPROFILE%\.cargo\bin\uv.exe"
if not defined uv if exist "%LOCALAPPDATA%\Microsoft\WinGet\Links\uv.exe" set "uv=%LOCALAPPDATA%\Microsoft\WinGet\Links\uv.exe"
exit /b
