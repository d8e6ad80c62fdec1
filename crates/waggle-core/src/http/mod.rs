//! Network access: offline mode, timeouts, retries and the HTTP client.

mod error;

use std::io::Read;
use std::sync::OnceLock;
use std::time::Duration;

use jiff::Timestamp;
use reqwest::blocking::{Client, Response};
use reqwest::header::HeaderMap;
use reqwest::redirect::Policy;
use reqwest::{Certificate, StatusCode};
use serde::{Deserialize, Serialize};
use waggle_types::error::{Error, LogError, Result};
use waggle_types::package::limits;
use waggle_types::project::SafeUrl;

use self::error::is_transient_status;
pub use self::error::{HttpError, format_root_cause};
use crate::config::Settings;
use crate::frontend::{Frontend, ProgressTask};

const USER_AGENT: &str = concat!("waggle/", env!("CARGO_PKG_VERSION"));
const RETRY_DELAYS: [Duration; 3] = [Duration::from_millis(250), Duration::from_millis(750), Duration::from_secs(2)];
const MAX_RETRY_DELAY: Duration = Duration::from_secs(20);
const MAX_REDIRECTS: usize = 10;

#[derive(Clone, Copy)]
pub struct Network<'a> {
    pub settings: &'a Settings,
    pub frontend: &'a dyn Frontend,
    pub offline: bool,
}

pub enum FetchResponse {
    Content(Vec<u8>, CacheValidators),
    NotModified,
    NotFound,
}

/// The `ETag` and `Last-Modified` values of a response, used for conditional requests.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CacheValidators {
    etag: Option<String>,
    #[serde(rename = "modified")]
    last_modified: Option<String>,
}

impl CacheValidators {
    fn from_headers(headers: &HeaderMap) -> Self {
        let timestamps =
            parse_http_date(get_header(headers, "date")).zip(parse_http_date(get_header(headers, "last-modified")));
        // `Last-Modified` has a resolution of one second, so a file written in the current second can change again
        // without changing the header.
        let is_date_reliable =
            timestamps.is_none_or(|(now, last_modified)| now.duration_since(last_modified).as_secs() >= 1);
        let etag = get_header(headers, "etag").map(str::to_owned);
        let last_modified = get_header(headers, "last-modified").map(str::to_owned);
        Self { etag, last_modified: last_modified.filter(|_| is_date_reliable) }
    }
}

/// The error of one attempt, classified by whether to retry.
pub enum AttemptError {
    Fatal(Error),
    /// An error that is retried, after the delay that the server requested if there is one.
    Transient(Error, Option<Duration>),
}

impl From<Error> for AttemptError {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

impl Network<'_> {
    pub fn require_online(&self, url: &SafeUrl) -> Result<()> {
        if self.offline {
            return Err(HttpError::Offline { url: url.clone() }.into());
        }
        Ok(())
    }

    /// Calls `attempt`, and retries a transient failure once for each of the `RETRY_DELAYS`.
    pub fn retry<T>(&self, mut attempt: impl FnMut() -> Result<T, AttemptError>) -> Result<T> {
        let mut delays = RETRY_DELAYS.into_iter();
        loop {
            match (attempt(), delays.next()) {
                (Ok(value), _) => return Ok(value),
                (Err(AttemptError::Transient(error, server_delay)), Some(delay)) => {
                    let delay = server_delay.unwrap_or(delay);
                    self.frontend.note(&format!("{}; trying again in {:.1} s", error.message(), delay.as_secs_f32()));
                    std::thread::sleep(delay);
                }
                (Err(AttemptError::Fatal(error) | AttemptError::Transient(error, _)), _) => return Err(error),
            }
        }
    }

    pub fn create_timeout_error(&self, url: &SafeUrl) -> Error {
        HttpError::Timeout { url: url.clone(), seconds: self.settings.timeout().as_secs() }.into()
    }

    pub fn download(&self, url: &SafeUrl, max_bytes: u64) -> Result<Vec<u8>> {
        match self.get(
            url,
            max_bytes,
            &CacheValidators::default(),
            &*self.frontend.start_task(&format!("Downloading {url}")),
        )? {
            FetchResponse::Content(body, _) => Ok(body),
            FetchResponse::NotFound | FetchResponse::NotModified => {
                Err(HttpError::Status { url: url.clone(), status: StatusCode::NOT_FOUND }.into())
            }
        }
    }

    /// Sends a GET request for `url`, which is conditional if `cached_validators` is not empty. Fails if the body
    /// exceeds `max_bytes`.
    pub fn get(
        &self,
        url: &SafeUrl,
        max_bytes: u64,
        cached_validators: &CacheValidators,
        task: &dyn ProgressTask,
    ) -> Result<FetchResponse> {
        static CLIENT: OnceLock<Result<Client>> = OnceLock::new();
        self.require_online(url)?;
        let client = CLIENT.get_or_init(|| self.build_client()).as_ref().map_err(Error::clone)?;
        let token = self.settings.get_token(url)?;
        tracing::debug!("GET {url}");
        self.retry(|| {
            let mut request = client.get(url.expose_credentials());
            for (header, value) in
                [("if-none-match", &cached_validators.etag), ("if-modified-since", &cached_validators.last_modified)]
            {
                if let Some(value) = value {
                    request = request.header(header, value);
                }
            }
            // reqwest removes the `Authorization` header on a cross-origin redirect.
            if let Some(token) = &token {
                request = request.bearer_auth(token);
            }
            let response = request.send().map_err(|error| self.classify_transport_error(url, error))?;
            match response.status() {
                StatusCode::NOT_MODIFIED if *cached_validators != CacheValidators::default() => {
                    Ok(FetchResponse::NotModified)
                }
                StatusCode::NOT_FOUND => Ok(FetchResponse::NotFound),
                status if status.is_success() => {
                    let validators = CacheValidators::from_headers(response.headers());
                    Ok(FetchResponse::Content(self.read_body(url, response, max_bytes, task)?, validators))
                }
                _ => Err(classify_status_error(url, &response)),
            }
        })
    }

    fn load_certificates(&self) -> Result<Vec<Certificate>> {
        let Some(path) = &self.settings.ca_file else { return Ok(Vec::new()) };
        let certificates = Certificate::from_pem_bundle(&fs_err::read(path)?)
            .ok_or_log(format_args!("cannot parse the certificates in {}", path.display()))
            .filter(|parsed| !parsed.is_empty());
        certificates.ok_or_else(|| HttpError::NoCertificate { path: path.into() }.into())
    }

    /// Builds an async client that does not follow redirects. Its requests carry API keys in arbitrary headers, which a
    /// redirect would forward to another origin.
    pub fn build_async_client(&self) -> Result<reqwest::Client> {
        self.create_async_client_builder()?.build().map_err(create_client_error)
    }

    pub fn create_async_client_builder(&self) -> Result<reqwest::ClientBuilder> {
        let builder = reqwest::Client::builder().user_agent(USER_AGENT).redirect(Policy::none());
        Ok(builder.tls_certs_merge(self.load_certificates()?))
    }

    fn build_client(&self) -> Result<Client> {
        let redirect_policy = Policy::custom(|redirect| {
            if redirect.previous().len() > MAX_REDIRECTS {
                redirect.error("too many redirects")
            } else if redirect.url().scheme() != "https"
                && redirect.previous().iter().any(|url| url.scheme() == "https")
            {
                redirect.error("the server redirects from HTTPS to plain HTTP")
            } else {
                redirect.follow()
            }
        });
        Client::builder()
            .user_agent(USER_AGENT)
            .referer(false)
            // Checksums cover the bytes as served, so the body must not be decompressed.
            .no_gzip()
            .redirect(redirect_policy)
            .timeout(self.settings.timeout())
            .tls_certs_merge(self.load_certificates()?)
            .build()
            .map_err(create_client_error)
    }

    fn read_body(
        &self,
        url: &SafeUrl,
        mut response: Response,
        max_bytes: u64,
        task: &dyn ProgressTask,
    ) -> Result<Vec<u8>, AttemptError> {
        let length = response.content_length();
        let mut body =
            Vec::with_capacity(length.filter(|length| *length <= max_bytes).map_or(0, |length| length as usize + 1));
        loop {
            limits::check_size(url, length.unwrap_or(body.len() as u64), max_bytes)?;
            match response.by_ref().take(256 * 1024).read_to_end(&mut body) {
                Ok(0) => return Ok(body),
                Ok(_) => task.set_progress(body.len() as u64, length),
                Err(error) => {
                    return Err(match error.downcast::<reqwest::Error>() {
                        Ok(error) => self.classify_transport_error(url, error),
                        Err(error) => {
                            AttemptError::Transient(HttpError::Read { url: url.clone(), source: error }.into(), None)
                        }
                    });
                }
            }
        }
    }

    fn classify_transport_error(&self, url: &SafeUrl, error: reqwest::Error) -> AttemptError {
        if error.is_timeout() {
            return AttemptError::Fatal(self.create_timeout_error(url));
        }
        let is_transient = !(error.is_connect() || error.is_redirect() || error.is_builder());
        let cause = url.redact(&format_root_cause(&error.without_url())).to_string();
        let error = HttpError::Transport { url: url.clone(), cause, is_transient }.into();
        if is_transient { AttemptError::Transient(error, None) } else { AttemptError::Fatal(error) }
    }
}

fn create_client_error(error: reqwest::Error) -> Error {
    HttpError::Client { source: error }.into()
}

fn classify_status_error(url: &SafeUrl, response: &Response) -> AttemptError {
    let status = response.status();
    let is_transient = is_transient_status(status);
    let url = url.clone();
    match parse_retry_time(response.headers()).filter(|_| is_transient || status == StatusCode::FORBIDDEN) {
        Some(reset_time) => {
            let error = HttpError::RateLimited { url, status, reset_time }.into();
            match get_duration_until(reset_time) {
                retry_delay if retry_delay <= MAX_RETRY_DELAY => AttemptError::Transient(error, Some(retry_delay)),
                _ => AttemptError::Fatal(error),
            }
        }
        None if is_transient => AttemptError::Transient(HttpError::Status { url, status }.into(), None),
        None => AttemptError::Fatal(HttpError::Status { url, status }.into()),
    }
}

fn get_header<'h>(headers: &'h HeaderMap, name: &str) -> Option<&'h str> {
    headers.get(name)?.to_str().ok().map(str::trim)
}

fn parse_http_date(value: Option<&str>) -> Option<Timestamp> {
    jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(value?).ok()
}

pub fn get_retry_delay(headers: &HeaderMap) -> Option<Duration> {
    parse_retry_time(headers).map(get_duration_until)
}

fn get_duration_until(time: Timestamp) -> Duration {
    Duration::try_from(time.duration_since(Timestamp::now())).unwrap_or_default()
}

/// Returns the time at which to retry, from the `Retry-After` or rate limit headers.
fn parse_retry_time(headers: &HeaderMap) -> Option<Timestamp> {
    let read_header = |name| get_header(headers, name);
    let parse_delay_header = |name, seconds_per_unit: f64| {
        let retry_delay =
            Duration::try_from_secs_f64(read_header(name)?.parse::<f64>().ok()? * seconds_per_unit).ok()?;
        Timestamp::now().checked_add(retry_delay).ok()
    };
    if let Some(time) = parse_delay_header("retry-after-ms", 0.001)
        .or(parse_delay_header("retry-after", 1.0))
        .or(parse_http_date(read_header("retry-after")))
    {
        return Some(time);
    }
    read_header("x-ratelimit-remaining").filter(|remaining| *remaining == "0")?;
    Timestamp::from_second(read_header("x-ratelimit-reset")?.parse().ok()?).ok()
}
