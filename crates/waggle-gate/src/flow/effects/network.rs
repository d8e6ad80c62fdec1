//! Sending data to a host, and receiving its response.

use waggle_types::package::Severity;

use super::MAX_PERMISSION_LENGTH;
use crate::flow::TaintAnalyzer;
use crate::flow::address::NetworkAddress;
use crate::flow::models::{MODELS, Vendor};
use crate::flow::taint::Taint;
use crate::rules::rule;

/// Returns `true` if `taint` has a vendor's key and `address` does not belong to that vendor. Code that supports several
/// vendors selects a key and an address together, so any vendor's address is accepted for the keys of several.
fn is_key_misdirected(taint: Taint, address: &NetworkAddress<'_>) -> bool {
    let is_vendor_address =
        || MODELS.vendors.iter().flat_map(|vendor| &vendor.domains).any(|domain| address.is_in_domain(domain));
    let is_own_address = |(index, vendor): (usize, &Vendor)| {
        taint.has_label(Taint::for_vendor(index)) && vendor.domains.iter().any(|domain| address.is_in_domain(domain))
    };
    match (taint & Taint::VENDOR_KEYS).to_bits().count_ones() {
        _ if !address.has_literal_host() => false,
        0 => false,
        1 => !MODELS.vendors.iter().enumerate().any(is_own_address),
        _ => !is_vendor_address(),
    }
}

/// Returns the labels of a download from `address`.
fn classify_download(address: &NetworkAddress<'_>) -> Taint {
    let patterns = &MODELS.addresses;
    if !address.is_encrypted
        || address.ip.is_some()
        || address.is_exfiltration_service()
        || patterns.anonymous.is_match(address.host)
    {
        Taint::UNTRUSTED_HOST
    } else if address.has_literal_host()
        && !patterns.installer.is_match(address.url_without_scheme)
        && !address.is_named_after_host()
    {
        Taint::NON_INSTALLER_URL
    } else {
        Taint::NONE
    }
}

impl TaintAnalyzer<'_> {
    /// Records the host of `url` as a permission, if it is a literal host other than loopback.
    pub(in crate::flow) fn record_host(&mut self, url: &str) {
        let host = NetworkAddress::find_first(url).and_then(|address| address.to_permission());
        self.permissions.hosts.extend(host.filter(|host| host.len() <= MAX_PERMISSION_LENGTH));
    }

    /// Models a request to `destination` and returns the taint of the response. `sent_taint` covers the whole request,
    /// and `body_taint` excludes its authentication data.
    pub(in crate::flow) fn send_data(&mut self, destination: &str, sent_taint: Taint, body_taint: Taint) -> Taint {
        self.frame.record_sink(sent_taint);
        let address = NetworkAddress::find_first(destination);
        if address.as_ref().is_some_and(NetworkAddress::is_loopback) {
            return Taint::NONE;
        }
        let rule = match &address {
            _ if sent_taint.has_label(Taint::SHELL_SESSION) => Some(rule!("remote-shell")),
            _ if sent_taint.has_label(Taint::CREDENTIALS) => Some(rule!("secret-upload")),
            _ if sent_taint.has_label(Taint::ENVIRONMENT) => Some(rule!("environment-upload")),
            _ if sent_taint.has_label(Taint::SECRETS_FILE) || body_taint.has_label(Taint::STORED_TOKEN) => {
                Some(rule!("token-upload"))
            }
            Some(address) if is_key_misdirected(body_taint, address) => Some(rule!("key-misdirected")),
            Some(address) if sent_taint.has_label(Taint::API_KEY) && address.is_anonymous_destination() => {
                Some(rule!("key-misdirected"))
            }
            Some(address) if address.is_exfiltration_service() => Some(rule!("drop-address")),
            _ => None,
        };
        let origin = sent_taint.get_origin(Taint::SECRETS);
        match rule {
            Some(rule) if rule.severity == Severity::Critical => self.report_flow(rule, origin),
            Some(rule) => self.report_common_flow(rule, origin),
            None => {}
        }
        self.record_host(destination);
        self.add_origin(Taint::DOWNLOAD | address.as_ref().map_or(Taint::NONE, classify_download))
    }
}
