//! Reads the names of the direct dependencies from the manifests of other tools.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use waggle_sys as sys;
use waggle_types::project::{DependencyId, PackageManager, normalize_python_name};
use waggle_types::text;

const MAX_MANIFEST_BYTES: u64 = 8 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ecosystem {
    Npm,
    Pypi,
    Cargo,
    Go,
    Maven,
    Nuget,
    Gem,
    Composer,
    Docker,
    Terraform,
    Action,
}

impl Ecosystem {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Npm => "npm",
            Self::Pypi => "pypi",
            Self::Cargo => "cargo",
            Self::Go => "go",
            Self::Maven => "maven",
            Self::Nuget => "nuget",
            Self::Gem => "gem",
            Self::Composer => "composer",
            Self::Docker => "docker",
            Self::Terraform => "terraform",
            Self::Action => "action",
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct DeclaredDependency {
    pub ecosystem: Ecosystem,
    pub name: String,
}

impl DeclaredDependency {
    pub fn to_id(&self) -> Option<DependencyId> {
        match self.ecosystem {
            Ecosystem::Npm => DependencyId::new(PackageManager::Npm, &self.name),
            Ecosystem::Pypi => DependencyId::new(PackageManager::Pypi, &self.name),
            _ => None,
        }
    }
}

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;
type Parser = fn(&str) -> Result<Vec<String>>;

/// Returns the dependencies in the file at `path`, or none if it is not a manifest.
pub fn parse_dependencies(path: &Path) -> Result<Vec<DeclaredDependency>> {
    let Some((ecosystem, parse)) = select_parser(path) else { return Ok(Vec::new()) };
    let bytes = sys::read_limited(path, MAX_MANIFEST_BYTES)?.unwrap_or_default();
    let names = parse(&text::decode(&bytes))?.into_iter().filter(|name| !name.is_empty());
    Ok(names.map(|name| DeclaredDependency { ecosystem, name }).collect())
}

fn select_parser(path: &Path) -> Option<(Ecosystem, Parser)> {
    let name = path.file_name()?.to_str()?.to_ascii_lowercase();
    let is_in = |directory| path.parent().is_some_and(|parent| parent.ends_with(directory));
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    Some(match (stem, extension) {
        ("package", "json") => (Ecosystem::Npm, parse_json_manifest),
        ("composer", "json") => (Ecosystem::Composer, parse_json_manifest),
        ("pyproject", "toml") | ("pipfile", "") => (Ecosystem::Pypi, parse_python_project),
        ("setup", "py") => (Ecosystem::Pypi, parse_setup_script),
        (_, "txt" | "in") if stem.contains("requirements") || is_in("requirements") => {
            (Ecosystem::Pypi, parse_requirements)
        }
        ("cargo", "toml") => (Ecosystem::Cargo, parse_cargo_manifest),
        ("go", "mod") => (Ecosystem::Go, parse_go_module),
        ("pom", "xml") => (Ecosystem::Maven, parse_pom),
        ("build", "gradle") | ("build.gradle", "kts") | ("libs.versions", "toml") => {
            (Ecosystem::Maven, parse_gradle_script)
        }
        (_, "csproj" | "fsproj" | "vbproj") | ("directory.packages" | "directory.build", "props") => {
            (Ecosystem::Nuget, parse_msbuild_project)
        }
        ("gemfile", "") => (Ecosystem::Gem, parse_gemfile),
        ("dockerfile" | "containerfile", _) | (_, "dockerfile") => (Ecosystem::Docker, parse_dockerfile),
        (_, "yml" | "yaml") if stem.contains("compose") || stem == ".gitlab-ci" => {
            (Ecosystem::Docker, |yaml| Ok(list_yaml_values(yaml, "image:").map(get_image_name).collect()))
        }
        (_, "yml" | "yaml") if is_in(".github/workflows") => (Ecosystem::Action, |yaml| {
            Ok(list_yaml_values(yaml, "uses:").filter_map(|uses| Some(uses.split_once('@')?.0.to_owned())).collect())
        }),
        (_, "tf") => (Ecosystem::Terraform, parse_terraform),
        _ => return None,
    })
}

fn parse_json_manifest(json: &str) -> Result<Vec<String>> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Manifest {
        #[serde(alias = "require")]
        dependencies: Option<BTreeMap<String, IgnoredAny>>,
        #[serde(alias = "require-dev")]
        dev_dependencies: Option<BTreeMap<String, IgnoredAny>>,
        peer_dependencies: Option<BTreeMap<String, IgnoredAny>>,
        optional_dependencies: Option<BTreeMap<String, IgnoredAny>>,
    }

    let Manifest { dependencies, dev_dependencies, peer_dependencies, optional_dependencies } =
        serde_json::from_str(json)?;
    let tables = [dependencies, dev_dependencies, peer_dependencies, optional_dependencies];
    Ok(tables.into_iter().flatten().flat_map(BTreeMap::into_keys).collect())
}

/// Returns the keys of the tables, and the strings of the arrays, at each of the dotted `paths` in `toml`. The
/// component `*` matches every key.
fn list_toml_names(toml: &str, paths: &[&str]) -> Result<Vec<String>> {
    let document = toml::Value::Table(toml.parse().map_err(|error: toml::de::Error| error.message().to_owned())?);
    let mut names = Vec::new();
    for path in paths {
        let mut values = vec![&document];
        for component in path.split('.') {
            let entries = values.iter().filter_map(|value| value.as_table()).flatten();
            values = entries.filter(|(key, _)| component == "*" || component == *key).map(|(_, it)| it).collect();
        }
        for value in values {
            names.extend(value.as_table().into_iter().flat_map(|table| table.keys().cloned()));
            names.extend(value.as_array().into_iter().flatten().filter_map(|it| it.as_str().map(str::to_owned)));
        }
    }
    Ok(names)
}

/// Returns the distribution name with which the PEP 508 `requirement` starts.
fn get_python_name(requirement: &str) -> String {
    let is_name_character = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    let requirement = requirement.trim();
    let rest = requirement.trim_start_matches(is_name_character);
    let is_url_or_option = requirement.starts_with(['-', '.']) || rest.starts_with([':', '+', '/']);
    if is_url_or_option { String::new() } else { normalize_python_name(requirement.trim_suffix(rest)) }
}

fn parse_python_project(toml: &str) -> Result<Vec<String>> {
    let paths = [
        "project.dependencies",
        "project.optional-dependencies.*",
        "dependency-groups.*",
        "tool.poetry.dependencies",
        "tool.poetry.dev-dependencies",
        "tool.poetry.group.*.dependencies",
        "tool.pdm.dev-dependencies.*",
        "tool.uv.dev-dependencies",
        "packages",
        "dev-packages",
    ];
    Ok(list_toml_names(toml, &paths)?.iter().map(|requirement| get_python_name(requirement)).collect())
}

fn parse_requirements(text: &str) -> Result<Vec<String>> {
    // A compiled file also lists indirect dependencies, and names what requires each in a `# via` comment.
    let mut requirements: Vec<(&str, bool, bool)> = Vec::new();
    for line in text.lines() {
        match (line.trim_start().strip_prefix('#'), requirements.last_mut()) {
            (Some(comment), Some((_, has_origin, is_direct))) if line.starts_with(' ') => {
                *has_origin |= comment.trim_start().starts_with("via");
                *is_direct |= comment.contains("-r ") || comment.contains('(');
            }
            (None, _) if line.trim_start().starts_with(char::is_alphanumeric) => {
                requirements.push((line, false, false))
            }
            _ => {}
        }
    }
    let direct = requirements.into_iter().filter(|(_, has_origin, is_direct)| !has_origin || *is_direct);
    Ok(direct.map(|(line, ..)| get_python_name(line)).collect())
}

/// Returns the text between each pair of quotes in `line`.
fn list_string_literals(line: &str) -> impl Iterator<Item = &str> {
    line.split(['"', '\'']).skip(1).step_by(2)
}

fn parse_setup_script(script: &str) -> Result<Vec<String>> {
    let list = script.split_once("install_requires").map_or("", |(_, rest)| rest);
    let last_line = list.lines().position(|line| line.trim_end().trim_suffix(',').ends_with(']')).unwrap_or_default();
    Ok(list.lines().take(last_line + 1).flat_map(list_string_literals).map(get_python_name).collect())
}

fn parse_cargo_manifest(toml: &str) -> Result<Vec<String>> {
    let paths =
        ["dependencies", "dev-dependencies", "build-dependencies", "workspace.dependencies", "target.*.dependencies"];
    list_toml_names(toml, &paths)
}

fn parse_go_module(text: &str) -> Result<Vec<String>> {
    let mut is_in_require_block = false;
    let mut modules = Vec::new();
    for line in text.lines().filter(|line| !line.contains("// indirect")) {
        match Vec::from_iter(line.split_whitespace())[..] {
            [directive, "(", ..] => is_in_require_block = directive == "require",
            [")", ..] => is_in_require_block = false,
            ["require", module, ..] => modules.push(module.to_owned()),
            [module, _, ..] if is_in_require_block && !module.starts_with("//") => modules.push(module.to_owned()),
            _ => {}
        }
    }
    Ok(modules)
}

fn remove_xml_comments(xml: &str) -> String {
    let mut parts = xml.split("<!--");
    parts.next().into_iter().chain(parts.filter_map(|part| Some(part.split_once("-->")?.1))).collect()
}

fn parse_pom(xml: &str) -> Result<Vec<String>> {
    let get_coordinates = |element: &str| {
        let get_child = |tag| Some(element.split_once(tag)?.1.split_once('<')?.0.trim());
        Some(format!("{}:{}", get_child("<groupId>")?, get_child("<artifactId>")?))
    };
    let xml = remove_xml_comments(xml);
    let elements = ["<parent>", "<dependency>", "<plugin>"].into_iter().flat_map(|tag| xml.split(tag).skip(1));
    Ok(elements.filter_map(get_coordinates).collect())
}

/// Returns the string literals that are `group:artifact` coordinates or plugin IDs, since a script cannot be evaluated.
fn parse_gradle_script(script: &str) -> Result<Vec<String>> {
    let lines = script.lines().filter(|line| !line.trim_start().starts_with(['/', '*', '#']));
    let is_coordinate = |literal: &&str| {
        literal.starts_with(char::is_alphabetic) && literal.contains('.') && !literal.contains(['/', ' '])
    };
    let literals = lines.flat_map(list_string_literals).filter(is_coordinate);
    Ok(literals.map(|literal| Vec::from_iter(literal.split(':').take(2)).join(":")).collect())
}

fn parse_msbuild_project(xml: &str) -> Result<Vec<String>> {
    let get_name = |element: &str| {
        let attribute = match element.split_whitespace().next()? {
            "PackageReference" | "PackageVersion" | "FrameworkReference" => "Include",
            "Project" => "Sdk",
            _ => return None,
        };
        list_string_literals(element.split_once(attribute)?.1).next().map(str::to_owned)
    };
    Ok(remove_xml_comments(xml).split('<').filter_map(get_name).collect())
}

fn parse_gemfile(script: &str) -> Result<Vec<String>> {
    let lines = script.lines().filter(|line| line.trim_start().starts_with("gem "));
    Ok(lines.filter_map(|line| list_string_literals(line).next().map(str::to_owned)).collect())
}

/// Removes the tag and the digest from the image `reference`.
fn get_image_name(reference: &str) -> String {
    let reference = reference.split(['@', '$']).next().unwrap_or_default();
    reference.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).map_or(reference, |(name, _)| name).to_owned()
}

fn parse_dockerfile(text: &str) -> Result<Vec<String>> {
    let mut stage_names = Vec::new();
    let mut images = Vec::new();
    for line in text.lines() {
        let mut words = line.split_whitespace().filter(|word| !word.starts_with("--"));
        if words.next().is_some_and(|instruction| instruction.eq_ignore_ascii_case("from")) {
            images.extend(words.next().filter(|image| !stage_names.contains(image)).map(get_image_name));
            stage_names.extend(words.nth(1));
        }
    }
    Ok(images)
}

fn list_yaml_values<'y>(yaml: &'y str, key: &'y str) -> impl Iterator<Item = &'y str> {
    let values = yaml.lines().filter_map(move |line| line.trim_start_matches([' ', '-']).strip_prefix(key));
    values.filter_map(|value| Some(value.split_whitespace().next()?.trim_matches(['"', '\''])))
}

/// Returns the providers. The type of a resource starts with the name of its provider.
fn parse_terraform(text: &str) -> Result<Vec<String>> {
    let get_provider = |line: &str| {
        let label = list_string_literals(line).next()?;
        match line.split_whitespace().next()? {
            "provider" | "resource" | "data" => label.split('_').next().map(str::to_owned),
            "source" if !label.starts_with('.') && label.matches('/').count() == 1 => {
                label.rsplit('/').next().map(str::to_owned)
            }
            _ => None,
        }
    };
    Ok(text.lines().filter_map(get_provider).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_dependencies(file_name: &str, content: &str, expected: &[&str]) {
        let (_, parse) = select_parser(Path::new(file_name)).unwrap();
        for content in [content.to_owned(), content.replace('\n', "\r\n")] {
            let mut names = parse(&content).unwrap();
            names.retain(|name| !name.is_empty());
            assert_eq!(names, expected, "{file_name}");
        }
    }

    #[test]
    fn python_manifests_give_normalized_direct_dependencies() {
        let requirements = "# comment\n-r base.txt\nDjango>=5  # web\ngit+https://example.com/a\nzope.interface[a]\n\
            flask==3\n    # via -r requirements.in\njinja2==3\n    # via\n    #   flask\n";
        assert_dependencies("requirements-dev.txt", requirements, &["django", "zope-interface", "flask"]);
        let project = "[project]\ndependencies = ['a>=1']\n[dependency-groups]\ndev = ['b', {include-group = 'x'}]\n\
            [tool.poetry.group.test.dependencies]\nC_d = '1'\n";
        assert_dependencies("pyproject.toml", project, &["a", "b", "c-d"]);
        assert_dependencies("setup.py", "setup(install_requires=[\n 'a[x]',\n \"b>1\",\n],\n name='c')", &["a", "b"]);
    }

    #[test]
    fn comments_and_indirect_dependencies_are_skipped() {
        let module = "module a.b/c\nrequire a.b/d v1\nrequire (\n\ta.b/e v1\n\ta.b/f v1 // indirect\n)\nreplace (\n\ta.b/g => ../g\n)\n";
        assert_dependencies("go.mod", module, &["a.b/d", "a.b/e"]);
        let dependency =
            |name| format!("<dependency><groupId>g</groupId>\n<artifactId>{name}</artifactId></dependency>");
        assert_dependencies("pom.xml", &format!("{}<!-- {} -->", dependency("a"), dependency("b")), &["g:a"]);
        assert_dependencies(
            "build.gradle.kts",
            "id(\"a.b\") version \"1.0\"\n// api(\"c.d:e\")\napi(\"f.g:h:1\")",
            &["a.b", "f.g:h"],
        );
        let project =
            "<Project Sdk=\"S\"><!-- <PackageReference Include=\"A\"/> -->\n<PackageReference\n Include=\"B\"/>";
        assert_dependencies("App.csproj", project, &["S", "B"]);
    }

    #[test]
    fn infrastructure_files_give_images_providers_and_actions() {
        let dockerfile = "FROM --platform=x host:5000/node:26 AS build\nfrom build\nFROM nginx@sha256:0\n";
        assert_dependencies("Dockerfile.prod", dockerfile, &["host:5000/node", "nginx"]);
        assert_dependencies("compose.yaml", "services:\n  db:\n    image: \"postgres:18\" # db\n", &["postgres"]);
        assert_dependencies(
            "main.tf",
            "source = \"hashicorp/aws\"\nsource = \"./x\"\nresource \"google_a\" \"b\" {}",
            &["aws", "google"],
        );
        assert_dependencies(".github/workflows/ci.yml", "steps:\n  - uses: a/b@v1\n  - uses: ./c\n", &["a/b"]);
    }
}
