//! Recognises the files that tell a tool how to build, test or package a project.

use harness_base::path::SlashPath;

/// Patterns for the files' names, in lower case and separated by blanks.
const NAMES: &str = "
    makefile gnumakefile makefile.{am,in} *.mk cmakelists.txt *.cmake cmakepresets.json
    configure configure.ac meson.build justfile *.bazel
    pom.xml build.xml mvnw mvnw.cmd *.gradle *.gradle.kts gradlew gradlew.bat gradle.properties
    gradle-wrapper.* maven-wrapper.* libs.versions.toml build.sbt checkstyle.xml
    package.json package-lock.json yarn.lock pnpm-lock.yaml tsconfig*.json jsconfig.json
    {jest,vitest,vite,babel,webpack,eslint,playwright,cypress,karma}.{config,conf,setup}.*
    .babelrc .eslintrc* .mocharc*
    pipfile pipfile.lock poetry.lock uv.lock pyproject.toml setup.py setup.cfg requirements*.txt
    environment.{yml,yaml} pytest.ini tox.ini conftest.py .flake8 .pylintrc
    cargo.toml cargo.lock go.mod go.sum gemfile gemfile.lock rakefile composer.{json,lock}
    phpunit.xml *.csproj *.sln *.vcxproj *.vcxproj.* *.cabal stack.yaml
    dockerfile docker-compose.{yml,yaml}
";

pub fn is_build_file(path: &str) -> bool {
    let name = SlashPath::new(path).file_name().to_lowercase();
    NAMES.split_whitespace().any(|pattern| fast_glob::glob_match(pattern, &name))
}
