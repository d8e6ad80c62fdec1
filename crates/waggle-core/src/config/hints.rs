//! Makes the commands in a message work in the user scope.

use super::ScopeKind;

/// Commands whose result does not depend on the scope.
const UNSCOPED_COMMANDS: [&str; 10] = [
    "audit log",
    "audit rules",
    "cache",
    "marketplace build",
    "marketplace search",
    "marketplace show",
    "run",
    "search",
    "suggest",
    "skill check",
];

impl ScopeKind {
    /// In the user scope, adds `-g` to each waggle command that `message` has between backticks.
    pub fn qualify_commands(self, message: &str) -> String {
        let qualify =
            |(index, part): (usize, &str)| if index % 2 == 1 { self.qualify_command(part) } else { part.to_owned() };
        Vec::from_iter(message.split('`').enumerate().map(qualify)).join("`")
    }

    /// In the user scope, adds `-g` to `command` if it is a waggle command that depends on the scope.
    pub fn qualify_command(self, command: &str) -> String {
        let (head, tail) = command.split_at(command.find(" -- ").unwrap_or(command.len()));
        let is_scoped = head
            .strip_prefix("waggle ")
            .is_some_and(|arguments| !UNSCOPED_COMMANDS.iter().any(|it| arguments.starts_with(it)));
        if self == Self::User && is_scoped && !head.split(' ').any(|word| word == "-g") {
            format!("{head} -g{tail}")
        } else {
            command.to_owned()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::ScopeKind;

    #[test]
    fn scoped_commands_gain_the_global_flag_in_the_user_scope() {
        for (message, expected) in [
            ("run `waggle install`, then `waggle status`", "run `waggle install -g`, then `waggle status -g`"),
            ("`waggle mcp add db -- db-server`", "`waggle mcp add db -g -- db-server`"),
            ("`waggle skill enable -g pdf`", "`waggle skill enable -g pdf`"),
            (
                "waggle reads `waggle.lock`; see `waggle cache check`",
                "waggle reads `waggle.lock`; see `waggle cache check`",
            ),
        ] {
            assert_eq!(ScopeKind::User.qualify_commands(message), expected);
            assert_eq!(ScopeKind::Project.qualify_commands(message), message);
        }
    }
}
