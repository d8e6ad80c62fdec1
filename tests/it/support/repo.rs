use super::Sandbox;

/// An upstream git repository, under the sandbox's `repos` directory.
pub(crate) struct Repo(Sandbox);

impl std::ops::Deref for Repo {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.0
    }
}

impl Repo {
    /// Creates the repository `name` with one commit, which contains a skill in each of `directories`.
    pub(crate) fn new(sandbox: &Sandbox, name: &str, directories: &[&str]) -> Self {
        let repo = sandbox.with_directory(sandbox.temp_root.path(&format!("repos/{name}")));
        repo.run_git("init -q -b main");
        repo.run_git("config uploadpack.allowFilter true");
        for directory in directories {
            repo.write_skill(directory, "First version.");
        }
        repo.commit_all();
        Self(repo)
    }

    pub(crate) fn url(&self) -> String {
        url::Url::from_file_path(&self.0.0).unwrap().to_string()
    }

    /// Commits `body` as the body of the skill in `directory`, and returns the commit ID.
    pub(crate) fn commit_skill(&self, directory: &str, body: &str) -> String {
        self.write_skill(directory, body);
        self.commit_all()
    }
}
