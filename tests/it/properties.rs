use std::collections::BTreeMap;
use std::path::{Component, Path};

use proptest::collection::{btree_map, btree_set, vec};
use proptest::option;
use proptest::prelude::*;
use waggle_core::sources::{GitLocation, SourceSpec};
use waggle_types::package::server::Transport;
use waggle_types::package::server::manifest::ServerSetup;
use waggle_types::package::{
    CatalogId, Digest, File, Kind, Name, Permissions, RelPath, Server, Severity, Skill, Tree, patch, skill,
};
use waggle_types::project::{
    Artifact, Checksums, GitReference, LockedPack, LockedPackage, LockedSource, Lockfile, ManifestFile, PatchDigests,
    ServerCatalogEntry,
};

use crate::support::seeded_config;

fn arb_name() -> impl Strategy<Value = Name> {
    "[a-z0-9é翻][a-z0-9._é-]{0,8}".prop_filter_map("reserved", |text| text.parse().ok())
}

fn arb_path() -> impl Strategy<Value = RelPath> {
    "[a-c \"'#é-]{1,4}(/[a-c.]{1,3}){0,2}".prop_filter_map("unsafe", |text| text.parse().ok())
}

fn arb_digest() -> impl Strategy<Value = Digest> {
    any::<[u8; 4]>().prop_map(Digest::hash_bytes)
}

fn arb_artifact() -> impl Strategy<Value = Artifact> {
    let arb_location = || "(https://example\\.com|\\.\\.)/[a-z\"]{1,5}";
    prop_oneof![
        (arb_location(), option::of(arb_path()), "[0-9a-f]{40}").prop_map(|(location, path, commit)| Artifact::Git {
            location,
            path,
            commit: commit.parse().unwrap()
        }),
        (arb_location(), option::of(arb_path())).prop_map(|(location, path)| Artifact::Directory { location, path }),
        (arb_location(), arb_digest()).prop_map(|(location, checksum)| Artifact::Archive { location, checksum }),
        (arb_location(), arb_digest()).prop_map(|(location, checksum)| Artifact::Document { location, checksum }),
        (arb_location(), btree_set(arb_path(), 1..3)).prop_map(|(location, files)| Artifact::Files { location, files }),
    ]
}

fn arb_locked_source() -> impl Strategy<Value = LockedSource> {
    let reference = prop_oneof![
        Just(GitReference::Head),
        "[a-z/\"]{1,9}".prop_map(GitReference::Ref),
        "(\\^|~|=|>=)?[0-9](\\.[0-9])?".prop_map(|range| GitReference::Range(range.parse().unwrap())),
    ];
    prop_oneof![
        (option::of(arb_name()), "[0-9]\\.[0-9]\\.[0-9](-rc\\.1)?").prop_map(|(package, version)| {
            LockedSource::Builtin { catalog_name: package.map(Into::into), version: version.parse().unwrap() }
        }),
        (option::of(arb_name()), option::of("[0-9]\\.[0-9]\\.[0-9]"), arb_artifact()).prop_map(
            |(package, version, artifact)| {
                let version = version.map(|version| version.parse().unwrap());
                LockedSource::Registry {
                    source: "acme".parse().unwrap(),
                    catalog_name: package.map(Into::into),
                    version,
                    artifact,
                    definition: None,
                }
            }
        ),
        ("\\PC{1,12}", option::of("\\PC{1,4}")).prop_map(|(path, root)| LockedSource::Path { path, root }),
        (
            "(https://example\\.com/|git@example\\.com:)[a-z]{1,5}",
            option::of(arb_path()),
            reference,
            option::of("v[0-9]"),
            "[0-9a-f]{40}"
        )
            .prop_map(|(url, path, reference, tag, commit)| LockedSource::Git {
                url,
                path,
                reference,
                tag,
                commit: commit.parse().unwrap()
            }),
        ("[a-z]{1,5}\\.zip", option::of(arb_path()), arb_digest())
            .prop_map(|(location, path, checksum)| LockedSource::Archive { location, path, checksum }),
    ]
}

fn arb_locked_skill() -> impl Strategy<Value = LockedPackage> {
    let patched = option::of((arb_digest(), arb_digest()).prop_map(|(base, patch)| PatchDigests { base, patch }));
    let severity = prop::sample::select(vec![Severity::Clean, Severity::Low, Severity::Medium, Severity::High]);
    (
        arb_locked_source(),
        option::of(arb_name()),
        arb_digest(),
        patched,
        btree_set(arb_path(), 0..3),
        severity,
        btree_set(".{0,6}", 0..3),
    )
        .prop_map(|(locked_source, alias_of, digest, patched, executable, severity, hosts)| {
            let permissions = Permissions { hosts, ..Permissions::default() };
            let (dependencies, provides, tools) = Default::default();
            LockedPackage {
                analysis: waggle_types::project::AnalysisRevision::CURRENT,
                submodules: Default::default(),
                source: locked_source,
                alias_of,
                digest,
                patched,
                executable,
                severity,
                permissions,
                dependencies,
                provides,
                tools,
            }
        })
}

fn arb_server() -> impl Strategy<Value = Server> {
    let arb_table = |key_pattern| btree_map(key_pattern, "\\PC{0,9}", 0..3);
    prop_oneof![
        ("[a-z]\\PC{0,5}", vec("[^\\x00]{0,9}", 0..3), arb_table("[A-Z_]{1,5}"))
            .prop_map(|(command, args, env)| Server::Local { command, args, env }),
        (
            "https://example\\.com/[a-z]{0,5}",
            arb_table("[A-Za-z.-]{1,5}"),
            prop::sample::select(vec![Transport::Http, Transport::Sse])
        )
            .prop_map(|(url, headers, transport)| Server::Remote { url, headers, transport }),
    ]
}

fn arb_locked_server() -> impl Strategy<Value = LockedPackage> {
    let registered = option::of(btree_map("\\PC{1,5}", "\\PC{0,5}", 0..3).prop_map(|inputs| ServerCatalogEntry {
        source: "acme".parse().unwrap(),
        catalog_name: "com.example/Notes".parse().ok(),
        version: "1.2.3".parse().ok(),
        setup: ServerSetup { inputs, ..ServerSetup::default() },
    }));
    let tools = btree_map(arb_name(), btree_map(".{0,6}", arb_digest(), 0..3), 0..2);
    (arb_locked_skill(), arb_server(), registered, tools).prop_map(|(locked, server, registered, tools)| {
        LockedPackage {
            source: LockedSource::Server { server, catalog_entry: registered },
            patched: None,
            tools,
            ..locked
        }
    })
}

fn arb_tree() -> impl Strategy<Value = Tree> {
    let lines = prop::sample::select(vec![
        &b"one\n"[..],
        b"two\r\n",
        b"\n",
        b"-- x\n",
        b"++ y\n",
        b"diff --git a b\n",
        b"\\ z",
        b"\0\xff",
        b"@@ -1 +1 @@\n",
        b"---\n",
        b"- \n",
    ]);
    let file = (vec(lines, 0..8), any::<bool>()).prop_map(|(lines, executable)| File::new(lines.concat(), executable));
    let paths = prop_oneof![arb_path(), Just("same".parse().unwrap())];
    btree_map(paths, file, 0..4).prop_filter_map("a file and a directory share a name", |files| Tree::new(files).ok())
}

proptest! {
    #![proptest_config(seeded_config(256))]

    #[test]
    fn lockfile_round_trips(skills in btree_map(arb_name(), arb_locked_skill(), 0..4), servers in btree_map(arb_name(), arb_locked_server(), 0..3), packs in btree_map(arb_name(), btree_set(arb_name(), 0..3), 0..2)) {
        let packs = packs.into_iter().map(|(name, members)| {
            let member = |(index, name): (usize, Name)| (CatalogId { kind: Kind::ALL[index], name: name.into() }, ">=1.2, <3".parse().unwrap());
            let dependencies = members.into_iter().enumerate().map(member).collect();
            (name.clone(), LockedPack { source: name, version: semver::Version::new(1, 0, 0), dependencies })
        });
        let skills = skills.into_iter().map(|(name, locked)| (Kind::Skill.package_id(&name), locked));
        let servers = servers.into_iter().map(|(name, locked)| (Kind::Mcp.package_id(&name), locked));
        let lockfile = Lockfile { packages: skills.chain(servers).collect(), packs: packs.collect() };
        let text = lockfile.to_string();
        prop_assert_eq!(&Lockfile::parse(text.as_bytes()).unwrap().0, &lockfile);
        prop_assert_eq!(Lockfile::parse(format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes()).unwrap().0, lockfile);
    }

    #[test]
    fn requirement_round_trips_and_its_removal_restores_the_manifest(name in arb_name(), locked_source in prop_oneof![arb_locked_source(), arb_locked_server().prop_map(|it| it.source)]) {
        let original = b"# ours\n[packs]\nwriting-suite = \"1\" # why\n".to_vec();
        let package_id = if locked_source.server().is_some() { Kind::Mcp } else { Kind::Skill }.package_id(&name);
        let mut manifest = ManifestFile::parse(Some(original.clone())).unwrap();
        manifest.set_package_with_setup(&package_id, Some(locked_source.to_requirement()), locked_source.setup().cloned());
        let mut manifest = ManifestFile::parse(manifest.to_bytes()).unwrap();
        prop_assert!(locked_source.satisfies(&manifest.packages[&package_id]));
        prop_assert_eq!(locked_source.setup(), manifest.setups.get(&package_id));
        manifest.set_package(&package_id, None);
        prop_assert_eq!(manifest.to_bytes(), Some(original));
    }

    #[test]
    fn checksum_file_round_trips(trees in btree_map(arb_name(), arb_tree().prop_filter("empty", |tree| !tree.files().is_empty()), 0..3)) {
        let mut checksum_file = Checksums::default();
        trees.into_iter().for_each(|(name, tree)| checksum_file.insert([Kind::Skill, Kind::Plugin][name.as_str().len() % 2].package_id(&name), &tree.get_file_hashes()));
        prop_assert_eq!(Checksums::parse(checksum_file.to_string().as_bytes()).unwrap(), checksum_file);
    }

    #[test]
    fn patch_applies_reverts_and_merges(base in arb_tree(), edited in arb_tree()) {
        let recorded_patch = patch::create_patch(&base, &edited);
        prop_assert_eq!(patch::apply(&base, &recorded_patch).unwrap().get_file_hashes(), edited.get_file_hashes());
        prop_assert_eq!(patch::revert(&edited, &recorded_patch).unwrap().get_file_hashes(), base.get_file_hashes());
        prop_assert_eq!(patch::merge_trees(&base, &edited, &base).unwrap().digest(), edited.digest());
    }

    #[test]
    fn shorthand_parses_into_owner_repository_path_and_ref(owner in "[a-z][a-z0-9-]{0,6}", repo in "[a-z][a-z0-9_-]{0,6}", directory in option::of("[a-z]{1,4}(/[a-z]{1,4}){0,2}"), branch in option::of("[a-z]{1,4}(/[a-z]{1,4})?")) {
        let [path_suffix, ref_suffix] = [("/", &directory), ("#", &branch)].map(|(separator, part)| part.as_ref().map(|part| format!("{separator}{part}")).unwrap_or_default());
        let Ok(SourceSpec::Git { remote, location }) = format!("{owner}/{repo}{path_suffix}{ref_suffix}").parse() else { panic!("not read as git") };
        prop_assert_eq!(remote.to_string(), format!("https://github.com/{owner}/{repo}"));
        prop_assert_eq!(location, GitLocation::Parsed { reference: branch.map_or(GitReference::Head, GitReference::Ref), path: directory.map(|directory| directory.parse().unwrap()) });
    }

    #[test]
    fn parsed_spec_is_never_a_git_option_and_redacts_its_password(text in "(https://|ssh://|git@|file://|ext::|-|)(u:PASSWORD@)?([a-z.:/#@%?é -]|tree/|\\.git|\\.zip|semver:){0,12}") {
        match text.parse() {
            Ok(SourceSpec::Git { remote, .. } | SourceSpec::Download(remote)) => {
                prop_assert!(!remote.expose_credentials().starts_with('-') && !remote.expose_credentials().starts_with("ext::"));
                prop_assert!(!remote.to_string().contains("PASSWORD"));
            }
            Ok(_) => {}
            Err(error) => prop_assert!(!error.to_string().contains("PASSWORD")),
        }
    }

    #[test]
    fn paths_and_names_stay_inside_their_root(text in "([a-zA-Z./\\\\: \n\u{200c}\u{ff0f}\u{2024}]|\\.\\.|\\.git){0,8}") {
        let is_safe_path = |path: &str| !path.contains('\\') && Path::new(path).components().all(|part| matches!(part, Component::Normal(name) if name != ".git"));
        if let Ok(path) = text.parse::<RelPath>() {
            prop_assert!(is_safe_path(path.as_str()) && path.to_path(Path::new("/root")).starts_with("/root"));
        }
        for name in text.parse::<Name>().into_iter().chain(Name::slugify(&text)) {
            prop_assert!(is_safe_path(name.as_str()) && !name.as_str().contains('/'));
            prop_assert_eq!(name.as_str().parse::<Name>().unwrap(), name);
        }
    }

    #[test]
    fn normalization_sets_the_requested_skill_name(yaml in "((name|description|x): ([a-z1é'\"\\[>|#&*:-]| |: |\n |\r){0,8}\n){1,4}", name in arb_name()) {
        let file = File::new(format!("---\n{yaml}---\n"), false);
        let tree = Tree::new(BTreeMap::from([(RelPath::skill_file(), file)])).unwrap();
        if let Ok((normalized, _)) = skill::normalize_skill(&tree, &name) {
            prop_assert_eq!(Skill::from_tree(&normalized).unwrap().get_declared_slug(), Name::slugify(name.as_str()));
        }
    }
}
