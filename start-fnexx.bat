@echo off
rem Double-click this to open fnexx. Given arguments, it runs them as a command of fnexx.
rem The file is in Shift JIS, as cmd reads it on Japanese Windows.
setlocal DisableDelayedExpansion

rem The portable zip has a Python of its own.
set python="%~dp0python\python.exe"
set script="%~dp0python\portable.py"
if exist %script% goto run

set script="%~dp0scripts\run.py"
if not exist %script% goto not_extracted
set python=
call :try py.exe -3
call :try python.exe
call :try python3.exe
rem Python's installer leaves it off the PATH unless a box is ticked.
for /l %%V in (29,-1,11) do call :try "%LocalAppData%\Programs\Python\Python3%%V\python.exe"
for /l %%V in (29,-1,11) do call :try "%ProgramFiles%\Python3%%V\python.exe"
if not defined python goto no_python

:run
if "%~1"=="" goto open_the_app
%python% %script% %*
exit /b %errorlevel%

:open_the_app
title fnexx
set FNEXX_LAUNCHER=%~nx0
pushd "%~dp0"
%python% %script% app
if errorlevel 1 goto failed
exit /b 0

:try
rem Only a Python of 3.11 or later answers 42. The Microsoft Store's stand-in, given
rem arguments, fails and opens nothing.
if defined python exit /b
%* -c "import sys; sys.exit(42 * (sys.hexversion >= 0x30b0000))" <nul >nul 2>nul
if "%errorlevel%"=="42" set python=%*
exit /b

:no_python
chcp 932 >nul 2>nul
echo fnexx needs Python 3.11 or later, and none was found.
echo Install it from this page, then double-click this file again.
echo.
echo fnexx には Python 3.11 以降が必要ですが、見つかりませんでした。
echo 次のページからインストールして、このファイルをもう一度ダブルクリックしてください。
echo.
echo     https://www.python.org/downloads/
goto failed

:not_extracted
chcp 932 >nul 2>nul
echo This file works only inside fnexx's folder. If it is in a zip file, right-click
echo the zip file, choose Extract All, and double-click this file in the new folder.
echo.
echo このファイルは fnexx のフォルダーの中でだけ動きます。zip ファイルの中にあるときは、
echo zip ファイルを右クリックして「すべて展開」を選び、できたフォルダーから起動してください。

:failed
echo.
pause
exit /b 1
