//! Parses command lines that download and run a package or a container image, such as `npx` and `docker run`.

/// Programs that download and run a package, each with its required subcommand, if any.
const LAUNCHERS: [(&str, Option<&str>); 12] = [
    ("npx", None),
    ("bunx", None),
    ("pnpx", None),
    ("uvx", None),
    ("dnx", None),
    ("npm", Some("exec")),
    ("pnpm", Some("dlx")),
    ("yarn", Some("dlx")),
    ("pipx", Some("run")),
    ("uv", Some("tool")),
    ("docker", Some("run")),
    ("podman", Some("run")),
];
/// Flags whose value is the package. Without one, the package is the first positional argument.
const PACKAGE_FLAGS: [&str; 3] = ["--package", "--from", "--spec"];
/// Other flags that take a value, which must not be mistaken for the package.
const VALUE_FLAGS: [&str; 9] = [
    "--with",
    "--python",
    "--registry",
    "--index",
    "--index-url",
    "--default-index",
    "--extra-index-url",
    "--cache",
    "--source",
];
/// Flags of `docker run` that take no value. Nearly every other flag takes one.
const CONTAINER_BOOLEAN_FLAGS: [&str; 13] = [
    "-i",
    "-t",
    "-it",
    "-d",
    "-q",
    "--rm",
    "--init",
    "--interactive",
    "--tty",
    "--detach",
    "--quiet",
    "--privileged",
    "--read-only",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum VersionKind {
    Exact,
    Floating,
}

/// Returns whether the command line `words` downloads an exact or a floating version, or `None` if it downloads
/// nothing.
pub(crate) fn classify_fetched_version<'a>(words: impl Iterator<Item = &'a str>) -> Option<VersionKind> {
    let mut words = words.flat_map(str::split_whitespace).peekable();
    let program = loop {
        let program = words.next()?.rsplit('/').next()?.trim_end_matches(".cmd");
        let matches_launcher = |(name, subcommand): &(&str, Option<&str>)| {
            *name == program && (subcommand.is_none() || words.peek().copied() == *subcommand)
        };
        if let Some((_, subcommand)) = LAUNCHERS.into_iter().find(matches_launcher) {
            if subcommand.is_some() {
                words.next();
                words.next_if_eq(&"run");
            }
            break program;
        }
    };
    let is_container = matches!(program, "docker" | "podman");
    let package = loop {
        let word = words.next()?;
        let (flag, value) = word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value)));
        let is_package_flag = !is_container && (PACKAGE_FLAGS.contains(&flag) || (flag, program) == ("-p", "npx"));
        let takes_value = if is_container {
            !CONTAINER_BOOLEAN_FLAGS.contains(&flag)
        } else {
            VALUE_FLAGS.contains(&flag) || flag == "-p"
        };
        if !word.starts_with('-') {
            break word;
        }
        if is_package_flag {
            break value.or_else(|| words.next())?;
        }
        if takes_value && value.is_none() {
            words.next();
        }
    };
    let is_local = package.starts_with(['.', '/']) || package.contains("PLUGIN_ROOT}");
    let is_exact = if is_container { is_exact_image(package) } else { is_exact_package(program, package) };
    (!is_local).then_some(if is_exact { VersionKind::Exact } else { VersionKind::Floating })
}

fn is_exact_image(image: &str) -> bool {
    let tag = image.rsplit('/').next().and_then(|name| name.split_once(':')).unwrap_or_default().1;
    image.contains("@sha256:") || (tag.contains('.') && tag.contains(|c: char| c.is_ascii_digit()))
}

fn is_exact_package(program: &str, package: &str) -> bool {
    let version = package.rsplit_once("==").or(package.rsplit_once(['@', '#'])).unwrap_or_default().1;
    let is_commit = version.len() == 40 && version.bytes().all(|byte| byte.is_ascii_hexdigit());
    // npm treats `1.2` as a range, whereas Python tools treat it as an exact version.
    let is_python = matches!(program, "uvx" | "uv" | "pipx");
    is_commit
        || version.trim_start_matches('v').parse::<semver::Version>().is_ok()
        || (is_python && version.starts_with(|c: char| c.is_ascii_digit()) && !version.contains('*'))
}
