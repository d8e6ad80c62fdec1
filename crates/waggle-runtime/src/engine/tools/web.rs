//! The built-in `WebFetch` tool. The host of each URL, including a redirect target, is resolved once and must be
//! public. The request then connects only to those resolved addresses.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use html5gum::{DefaultEmitter, Token, Tokenizer};
use reqwest::header::{CONTENT_TYPE, HeaderName, LOCATION};
use serde::Deserialize;
use url::{Host, Url};
use waggle_core::http::Network;
use waggle_types::error::{Error, Result};
use waggle_types::package::limits;

use super::error::ToolError;
use super::files::decode_text;

const MAX_REDIRECTS: usize = 5;
const MAX_PAGE_BYTES: u64 = 8 << 20;
const REQUEST_TIMEOUT: Duration = Duration::from_mins(1);

#[derive(Deserialize)]
pub(super) struct FetchArguments {
    url: String,
}

fn is_public(address: IpAddr) -> bool {
    let is_embedded_ipv4_public =
        |high: u16, low: u16| is_public(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)).into());
    match address {
        IpAddr::V4(address) => !matches!(
            address.octets(),
            [0 | 10 | 127 | 224.., ..]
                | [100, 64..128, ..]
                | [169, 254, ..]
                | [172, 16..32, ..]
                | [192, 168, ..]
                | [192, 0, 0, _]
                | [198, 18 | 19, ..]
                | [168, 63, 129, 16]
        ),
        IpAddr::V6(address) => match address.segments() {
            // IPv4-mapped, NAT64 and 6to4 addresses embed an IPv4 address.
            [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
                is_embedded_ipv4_public(high, low)
            }
            [0x2001, 0, ..] => false,
            [first, ..] => first & 0xe000 == 0x2000,
        },
    }
}

pub(crate) async fn resolve_public_addresses(url_text: &str) -> Result<(Url, Vec<SocketAddr>)> {
    let url = Url::parse(url_text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.ok_or_else(|| ToolError::InvalidUrl { url_text: url_text.to_owned() })?;
    let port = url.port_or_known_default().unwrap_or_default();
    let addresses = match url.host() {
        Some(Host::Ipv4(address)) => vec![(address, port).into()],
        Some(Host::Ipv6(address)) => vec![(address, port).into()],
        _ => {
            let name = url.host_str().unwrap_or_default();
            let lookup_result = tokio::net::lookup_host((name, port)).await;
            lookup_result.map_err(|error| ToolError::Lookup { source: error, name: name.to_owned() })?.collect()
        }
    };
    if addresses.is_empty() || !addresses.iter().all(|address: &SocketAddr| is_public(address.ip())) {
        return Err(ToolError::PrivateAddress { host: url.host_str().unwrap_or_default().to_owned() }.into());
    }
    Ok((url, addresses))
}

fn convert_request_error(error: reqwest::Error) -> Error {
    ToolError::Request { source: error }.into()
}

pub(super) async fn fetch_page(
    network: Network<'_>,
    FetchArguments { url: mut next_url }: FetchArguments,
) -> Result<String> {
    if network.offline {
        return Err(ToolError::Offline.into());
    }
    for _ in 0..=MAX_REDIRECTS {
        let (url, addresses) = resolve_public_addresses(&next_url).await?;
        let client = network
            .create_async_client_builder()?
            .resolve_to_addrs(url.host_str().unwrap_or_default(), &addresses)
            .timeout(REQUEST_TIMEOUT);
        let mut response = client
            .build()
            .map_err(convert_request_error)?
            .get(url.clone())
            .send()
            .await
            .map_err(convert_request_error)?;
        let get_header = |name: HeaderName| response.headers().get(name).and_then(|value| value.to_str().ok());
        if let Some(target) = get_header(LOCATION).filter(|_| response.status().is_redirection()) {
            next_url = url.join(target).map_or(target.to_owned(), String::from);
            continue;
        }
        if !response.status().is_success() {
            return Err(ToolError::Status { status: response.status() }.into());
        }
        let is_html = get_header(CONTENT_TYPE).is_some_and(|content_type| content_type.to_lowercase().contains("html"));
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(convert_request_error)? {
            body.extend(chunk);
            limits::check_size("the page", body.len() as u64, MAX_PAGE_BYTES)?;
        }
        return decode_text(&body).map(|text| if is_html { convert_html_to_text(&text) } else { text });
    }
    Err(ToolError::TooManyRedirects.into())
}

/// Converts `html` to plain text, keeping line breaks between block elements and the targets of links.
fn convert_html_to_text(html: &str) -> String {
    const BLOCK_TAGS: [&str; 15] =
        ["p", "div", "br", "li", "tr", "td", "th", "pre", "h1", "h2", "h3", "h4", "h5", "h6", "title"];
    let mut emitter = DefaultEmitter::default();
    let mut text = Vec::<u8>::new();
    let mut is_hidden = false;
    emitter.naively_switch_states(true);
    let mut link_target = None;
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => {
                is_hidden = matches!(&tag.name[..], b"script" | b"style");
                link_target = tag
                    .attributes
                    .get(&b"href"[..])
                    .filter(|_| &tag.name[..] == b"a")
                    .map(|it| it.to_vec())
                    .or(link_target);
                if BLOCK_TAGS.iter().any(|block| block.as_bytes() == &tag.name[..]) {
                    text.push(b'\n');
                }
            }
            Token::EndTag(tag) => {
                is_hidden = false;
                text.extend(
                    link_target.take_if(|_| &tag.name[..] == b"a").map_or_default(|it| [b" (", &it[..], b")"].concat()),
                );
            }
            Token::String(characters) if !is_hidden => text.extend(characters.iter()),
            _ => {}
        }
    }
    let text = String::from_utf8_lossy_owned(text);
    Vec::from_iter(text.lines().map(str::trim_end).filter(|line| !line.is_empty())).join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn is_public_rejects_private_and_reserved_addresses() {
        let private = "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.16.0.1 172.31.255.255 192.168.0.1 198.18.0.1 224.0.0.1 \
            255.255.255.255 :: ::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::7f00:1 2002:c0a8:1:: 2001::1 fc00::1 fd12::1 fe80::1 ff02::1";
        let public = "203.0.113.7 172.32.0.1 100.128.0.1 ::ffff:203.0.113.7 2001:db8::1";
        for (addresses, expected) in [(private, false), (public, true)] {
            for address in addresses.split_whitespace() {
                assert_eq!(super::is_public(address.parse().unwrap()), expected, "{address}");
            }
        }
    }
}
