# made by jpkg
# Installs into ~/.local/bin, or into the folder that -Dir or INSTALL_DIR names.
param([string]$Dir = $env:INSTALL_DIR)

# In a scope of its own, since `irm ... | iex` runs it in the user's session.
& {
  $ErrorActionPreference = 'Stop'
  $ProgressPreference = 'SilentlyContinue'

  $title = @TITLE@
  $commands = @COMMANDS@ -split ' '
  # A line for each build: its platform, its SHA-256 and its address.
  $builds = @BUILDS@ -split '\r?\n'

  # The platforms whose builds run here, the best first.
  $windows = $env:OS -eq 'Windows_NT'
  if ($windows) {
    $arm = 'ARM64' -in $env:PROCESSOR_ARCHITECTURE, $env:PROCESSOR_ARCHITEW6432
    $wanted = @(if ($arm) { 'win-arm64' }; 'win-x64')
  } else {
    $cpu = (uname -m) -replace 'x86_64', 'x64' -replace 'aarch64', 'arm64'
    $wanted = @(
      if ($IsMacOS) { "macos-$cpu"; 'macos-x64' }
      elseif ((sh -c 'ldd --version 2>&1') -match 'musl') { "alpine-$cpu" }
      else { "linux-$cpu" }
    )
  }
  $build = $wanted | ForEach-Object { $builds -like "$_ *" } | Select-Object -First 1
  if (-not $build) { throw "$title has no build for $($wanted[0])" }
  $null, $sum, $url = $build -split ' '

  if (-not $Dir) { $Dir = [IO.Path]::Combine($HOME, '.local', 'bin') }
  $folder = $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($Dir)
  $work = [IO.Directory]::CreateDirectory([IO.Path]::Combine($folder, ".install.$([Guid]::NewGuid())")).FullName
  try {
    $archive = [IO.Path]::Combine($work, 'archive')
    $files = [IO.Directory]::CreateDirectory([IO.Path]::Combine($work, 'files')).FullName
    # Not Invoke-WebRequest, which takes brackets in a folder's name for wildcards.
    (New-Object Net.WebClient).DownloadFile($url, $archive)
    if ((Get-FileHash -LiteralPath $archive -Algorithm SHA256).Hash -ne $sum) {
      throw "the checksum of $url is wrong, so nothing was installed"
    }

    if ($windows) {
      Add-Type -AssemblyName System.IO.Compression.FileSystem
      [IO.Compression.ZipFile]::ExtractToDirectory($archive, $files)
      $names = @("$($commands[0]).exe") + @($commands | Select-Object -Skip 1 | ForEach-Object { "$_.cmd" })
    } else {
      tar -xzof $archive -C $files
      if ($LASTEXITCODE -ne 0) { throw "can't unpack $url" }
      $names = $commands
    }
    # The executable goes last, since a link to it can't be moved once it has gone.
    foreach ($name in @($names)[(@($names).Count - 1)..0]) {
      $place = [IO.Path]::Combine($folder, $name)
      [IO.File]::Delete($place)
      [IO.File]::Move([IO.Path]::Combine($files, $name), $place)
    }
  } finally {
    [IO.Directory]::Delete($work, $true)
  }

  "Installed $title in ${folder}: $commands"
  $searched = $env:PATH -split [IO.Path]::PathSeparator | ForEach-Object { $_.TrimEnd('\', '/') }
  if ($folder.TrimEnd('\', '/') -notin $searched) { "$folder is not on your PATH. Add it there." }
}
