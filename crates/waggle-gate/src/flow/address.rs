//! Extracts and classifies the host of a URL.

use std::net::IpAddr;

use url::Host;

use super::models::MODELS;
use super::value::ITEM_SEPARATOR;

pub(super) struct NetworkAddress<'a> {
    pub is_encrypted: bool,
    /// The host as written in the code. It may contain placeholders.
    pub host: &'a str,
    /// The host as an IP address, if it is one in any notation.
    pub ip: Option<IpAddr>,
    /// The URL from `://` onward.
    pub url_without_scheme: &'a str,
}

impl<'a> NetworkAddress<'a> {
    /// Parses the first URL in `text`.
    pub(super) fn find_first(text: &'a str) -> Option<Self> {
        let (before_separator, rest) = text.split_once("://")?;
        let rest = rest.split(|c: char| c.is_whitespace() || c == ITEM_SEPARATOR || c == '"').next()?;
        let authority = rest.split(['/', '?', '#']).next()?;
        let host_and_port = authority.rsplit('@').next()?;
        let host = if host_and_port.starts_with('[') {
            host_and_port.split_inclusive(']').next()
        } else {
            host_and_port.split(':').next()
        }?;
        let may_be_ip = host.is_ascii() && host.starts_with(|c: char| c.is_ascii_digit() || c == '[');
        let ip = match may_be_ip.then(|| Host::parse(host)) {
            Some(Ok(Host::Ipv4(ip))) => Some(ip.into()),
            Some(Ok(Host::Ipv6(ip))) => Some(ip.to_canonical()),
            _ => None,
        };
        let is_encrypted =
            !["http", "ftp", "ws"].iter().any(|plaintext_scheme| before_separator.ends_with(plaintext_scheme));
        Some(Self {
            is_encrypted,
            host,
            ip,
            url_without_scheme: &text[before_separator.len()..before_separator.len() + "://".len() + rest.len()],
        })
    }

    pub(super) fn is_loopback(&self) -> bool {
        self.host.eq_ignore_ascii_case("localhost") || self.ip.is_some_and(|ip| ip.is_loopback() || ip.is_unspecified())
    }

    /// Returns `true` if the host is an IP address, or a dotted host name without placeholders.
    pub(super) fn has_literal_host(&self) -> bool {
        let has_only_hostname_characters =
            self.host.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '-'));
        self.ip.is_some() || (has_only_hostname_characters && self.host.contains('.'))
    }

    /// Returns the host if it is one that a sandbox could allow: an IP address in the usual notation, or a domain name.
    pub(super) fn to_permission(&self) -> Option<String> {
        const FILE_EXTENSIONS: [&str; 12] =
            ["json", "yaml", "yml", "toml", "txt", "csv", "log", "js", "ts", "html", "xml", "env"];
        let host = self.host.trim_suffix('.').to_ascii_lowercase();
        let is_host = match self.ip {
            Some(ip) => host.starts_with('[') || host == ip.to_string(),
            None => {
                let top_level_domain = host.rsplit('.').next().unwrap_or_default();
                let is_placeholder =
                    |label: &str| label.is_empty() || label.starts_with("your-") || label.starts_with("xxx");
                self.has_literal_host()
                    && top_level_domain.len() > 1
                    && top_level_domain.starts_with(|c: char| c.is_ascii_alphabetic())
                    && !FILE_EXTENSIONS.contains(&top_level_domain)
                    && !host.split('.').any(is_placeholder)
            }
        };
        (is_host && !self.is_loopback()).then_some(host)
    }

    pub(super) fn is_exfiltration_service(&self) -> bool {
        MODELS.addresses.exfiltration.is_match(self.host)
    }

    /// Returns `true` if the host is an exfiltration service or a public IP address.
    pub(super) fn is_anonymous_destination(&self) -> bool {
        self.is_exfiltration_service()
            || self.ip.is_some_and(|ip| match ip {
                IpAddr::V4(ip) => !ip.is_private() && !ip.is_link_local(),
                IpAddr::V6(ip) => !ip.is_unique_local() && !ip.is_unicast_link_local(),
            })
    }

    /// Returns `true` if the file in the URL has the name of the host's domain, as `apt.tool.org/tool.sh` has.
    pub(super) fn is_named_after_host(&self) -> bool {
        let stem = self.url_without_scheme.rsplit('/').next().and_then(|name| name.split('.').next());
        stem == self.host.rsplit('.').nth(1)
    }

    /// Returns `true` if the host is `domain` or one of its subdomains.
    pub(super) fn is_in_domain(&self, domain: &str) -> bool {
        let host = self.host.trim_suffix('.').to_ascii_lowercase();
        host.strip_suffix(domain).is_some_and(|subdomain| subdomain.is_empty() || subdomain.ends_with('.'))
    }
}
