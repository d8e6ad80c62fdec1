//! Taint: the labels that record where a value came from.

use std::num::NonZeroU32;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

const FIRST_VENDOR_BIT: usize = 13;
pub(super) const MAX_VENDORS: usize = 8;
const FIRST_PARAMETER_BIT: usize = FIRST_VENDOR_BIT + MAX_VENDORS;
const LAST_PARAMETER_INDEX: usize = 4;

/// An index into the analyzer's table of source locations.
pub(super) type OriginId = NonZeroU32;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Taint {
    labels: u32,
    /// The source of the `SECRETS` labels.
    secret_origin: Option<OriginId>,
    /// The source of the `UNTRUSTED_CONTENT` labels.
    content_origin: Option<OriginId>,
    /// A string literal in the value that a prose rule matches.
    pub passage: Option<OriginId>,
}

impl Taint {
    pub(super) const NONE: Self = Self::from_labels(0);
    /// The content of a file or directory that holds private keys or login credentials.
    pub(super) const CREDENTIALS: Self = Self::from_labels(1);
    /// The entire content of a file that holds tokens among other data.
    pub(super) const SECRETS_FILE: Self = Self::from_labels(1 << 1);
    /// The entire process environment.
    pub(super) const ENVIRONMENT: Self = Self::from_labels(1 << 2);
    /// A single secret.
    pub(super) const API_KEY: Self = Self::from_labels(1 << 3);
    /// A single secret from a file. It is expected in an authentication header, but not in a request body.
    pub(super) const STORED_TOKEN: Self = Self::from_labels(1 << 4);
    pub(super) const DOWNLOAD: Self = Self::from_labels(1 << 5);
    /// Data downloaded from an anonymous host or an IP address, or over an unencrypted or unverified connection.
    pub(super) const UNTRUSTED_HOST: Self = Self::from_labels(1 << 6);
    /// Data downloaded from a URL that does not look like an installer's.
    pub(super) const NON_INSTALLER_URL: Self = Self::from_labels(1 << 7);
    /// Data decoded from something that the code receives at run time. Extracting one item clears it.
    pub(super) const DECODED_INPUT: Self = Self::from_labels(1 << 8);
    /// Data decoded from the package itself, which hides it from a reviewer.
    pub(super) const DECODED_LITERAL: Self = Self::from_labels(1 << 12);
    pub(super) const DECODED: Self = Self::from_labels(Self::DECODED_INPUT.labels | Self::DECODED_LITERAL.labels);
    pub(super) const SOCKET: Self = Self::from_labels(1 << 9);
    /// The output of an interactive shell.
    pub(super) const SHELL_SESSION: Self = Self::from_labels(1 << 10);
    /// A character or a number from a literal that the code iterates over. By itself it does not count as taint.
    pub(super) const LITERAL_ITEM: Self = Self::from_labels(1 << 11);
    /// Data that depends on any parameter of the function being summarized. By itself it does not count as taint.
    pub(super) const PARAMETER: Self = Self::from_labels(0x3ff << FIRST_PARAMETER_BIT);
    /// The part of `PARAMETER` that extracting one item clears.
    pub(super) const WHOLE_PARAMETER: Self = Self::from_labels(0x2aa << FIRST_PARAMETER_BIT);

    /// The labels of collections of secrets. Extracting one item clears them, because benign programs do that.
    pub(super) const BULK_SECRETS: Self = Self::from_labels(0b111);
    pub(super) const SECRETS: Self = Self::from_labels(0b1_1111 | Self::VENDOR_KEYS.labels);
    pub(super) const UNTRUSTED_CONTENT: Self = Self::from_labels(0b11_1110_0000 | Self::DECODED.labels);

    pub(super) const VENDOR_KEYS: Self = Self::from_labels(0xff << FIRST_VENDOR_BIT);

    const fn from_labels(labels: u32) -> Self {
        Self { labels, secret_origin: None, content_origin: None, passage: None }
    }

    /// Returns the label of an API key of the well-known vendor at `index`.
    pub(super) fn for_vendor(index: usize) -> Self {
        Self::from_labels(1 << (FIRST_VENDOR_BIT + index.min(MAX_VENDORS - 1)))
    }

    /// Returns the labels of the parameter at `index`. The parameters from `LAST_PARAMETER_INDEX` on share theirs.
    pub(super) fn for_parameter(index: usize) -> Self {
        Self::from_labels(0b11 << (FIRST_PARAMETER_BIT + 2 * index.min(LAST_PARAMETER_INDEX)))
    }

    /// Returns the labels that count as taint, as bits.
    pub(super) fn to_bits(self) -> u32 {
        self.labels & !(Self::PARAMETER.labels | Self::LITERAL_ITEM.labels)
    }

    pub(super) fn is_empty(self) -> bool {
        self.to_bits() == 0
    }

    /// Returns `true` if there is nothing to propagate.
    pub(super) fn is_none(self) -> bool {
        self.labels == 0 && self.passage.is_none()
    }

    /// Returns `true` if `self` has any label of `other`.
    pub(super) fn has_label(self, other: Self) -> bool {
        self.labels & other.labels != 0
    }

    /// Returns the taint of one item or field of a value that has this taint.
    #[must_use]
    pub(super) fn narrow_to_item(self) -> Self {
        let token = if self.has_label(Self::CREDENTIALS) { Self::API_KEY | Self::STORED_TOKEN } else { Self::NONE };
        (self | token) - Self::BULK_SECRETS - Self::WHOLE_PARAMETER - Self::DECODED_INPUT
    }

    /// Returns the taint of the result of decoding a value that has this taint. `is_literal` is `true` if its text is known.
    #[must_use]
    pub(super) fn mark_decoded(self, is_literal: bool) -> Self {
        self | if is_literal { Self::DECODED } else { Self::DECODED_INPUT }
    }

    /// Returns the source of the labels in the same group as `labels`.
    pub(super) fn get_origin(self, labels: Self) -> Option<OriginId> {
        if labels.has_label(Self::SECRETS) { self.secret_origin } else { self.content_origin }
    }

    /// Sets the result of `create_origin` as the source of each group of labels that has none yet.
    pub(super) fn fill_origins(&mut self, mut create_origin: impl FnMut() -> Option<OriginId>) {
        if self.secret_origin.is_none() && self.has_label(Self::SECRETS) {
            self.secret_origin = create_origin();
        }
        if self.content_origin.is_none() && self.has_label(Self::UNTRUSTED_CONTENT) {
            self.content_origin = create_origin();
        }
    }

    fn with_labels(self, labels: u32) -> Self {
        Self {
            labels,
            secret_origin: self.secret_origin.filter(|_| labels & Self::SECRETS.labels != 0),
            content_origin: self.content_origin.filter(|_| labels & Self::UNTRUSTED_CONTENT.labels != 0),
            passage: self.passage,
        }
    }
}

impl BitOr for Taint {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        // A collection of secrets outranks a single key as the source to report.
        let (first, second) = if self.has_label(Self::BULK_SECRETS) { (self, other) } else { (other, self) };
        Self {
            labels: self.labels | other.labels,
            secret_origin: first.secret_origin.or(second.secret_origin),
            content_origin: self.content_origin.or(other.content_origin),
            passage: self.passage.or(other.passage),
        }
    }
}

impl BitOrAssign for Taint {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Taint {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self { passage: None, ..self.with_labels(self.labels & other.labels) }
    }
}

impl Sub for Taint {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.with_labels(self.labels & !other.labels)
    }
}

impl FromIterator<Self> for Taint {
    fn from_iter<I: IntoIterator<Item = Self>>(taints: I) -> Self {
        taints.into_iter().fold(Self::NONE, Self::bitor)
    }
}
