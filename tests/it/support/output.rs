use serde_json::Value;

#[derive(Debug)]
pub(crate) struct Output {
    pub exit_code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        let to_text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { exit_code: output.status.code(), stdout: to_text(&output.stdout), stderr: to_text(&output.stderr) }
    }
}

impl Output {
    #[track_caller]
    pub(crate) fn assert_exit_code(self, exit_code: i32) -> Self {
        assert_eq!(self.exit_code, Some(exit_code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub(crate) fn assert_stdout_contains(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "`{text}` is not in stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub(crate) fn assert_stderr_contains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "`{text}` is not in stderr:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub(crate) fn assert_output_lacks(self, text: &str) -> Self {
        assert!(
            !self.stdout.contains(text) && !self.stderr.contains(text),
            "`{text}` is in:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub(crate) fn parse_json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {}\n{}", self.stdout, self.stderr))
    }

    /// Returns one string per element of the JSON array at `array_key`: the values of `fields`, joined by spaces.
    #[track_caller]
    pub(crate) fn extract_rows(&self, array_key: &str, fields: &[&str]) -> Vec<String> {
        let to_text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let format_row = |item: &Value| fields.iter().map(|field| to_text(&item[field])).collect::<Vec<_>>().join(" ");
        self.parse_json()[array_key].as_array().unwrap().iter().map(format_row).collect()
    }
}
