//! Turns the specs on a command line into manifest entries and a sync request.

mod builder;
mod error;
mod inspect;
mod specs;

pub use builder::SyncRequestBuilder;
pub use inspect::{InspectedSpec, fetch_single_package, inspect_spec};
pub use specs::{ParsedSpecs, RequirementOptions, fetch_packages, open_spec, parse_specs};

pub use self::error::RequirementError;
