//! The subset of CycloneDX 1.6 that waggle writes. The type and field names are those of the specification.

use serde::Serialize;
use waggle_types::package::Digest;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Bom {
    bom_format: &'static str,
    spec_version: &'static str,
    version: u32,
    metadata: Metadata,
    components: Vec<Component>,
    dependencies: Vec<Dependency>,
}

#[derive(Serialize)]
struct Metadata {
    tools: Tools,
    component: Component,
}

#[derive(Serialize)]
struct Tools {
    components: [Component; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Component {
    #[serde(rename = "type")]
    pub component_type: ComponentType,
    #[serde(rename = "bom-ref", skip_serializing_if = "Option::is_none")]
    pub bom_ref: Option<String>,
    pub name: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hashes: Vec<Hash>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub components: Option<Vec<Component>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub licenses: Vec<LicenseChoice>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub external_references: Vec<ExternalReference>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ComponentType {
    Application,
    Library,
    File,
}

#[derive(Serialize)]
pub(crate) struct Hash {
    alg: &'static str,
    content: String,
}

#[derive(Serialize)]
pub(crate) struct Property {
    name: String,
    value: String,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LicenseChoice {
    License { name: String },
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum ExternalReference {
    Vcs { url: String, comment: String },
    Distribution { url: String, hashes: [Hash; 1] },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Dependency {
    #[serde(rename = "ref")]
    pub bom_ref: String,
    pub depends_on: Vec<String>,
}

impl Bom {
    /// `subject` is the component that the document describes.
    pub(crate) fn new(subject: Component, components: Vec<Component>, dependencies: Vec<Dependency>) -> Self {
        let version = Some(env!("CARGO_PKG_VERSION").to_owned());
        let tool = Component { version, ..Component::new(ComponentType::Application, "waggle") };
        let metadata = Metadata { tools: Tools { components: [tool] }, component: subject };
        Self { bom_format: "CycloneDX", spec_version: "1.6", version: 1, metadata, components, dependencies }
    }
}

impl Component {
    pub(crate) fn new(component_type: ComponentType, name: impl ToString) -> Self {
        Self {
            component_type,
            bom_ref: None,
            name: name.to_string(),
            hashes: Vec::new(),
            properties: Vec::new(),
            components: None,
            version: None,
            licenses: Vec::new(),
            external_references: Vec::new(),
        }
    }
}

impl Property {
    /// Returns a property in the `waggle:` namespace.
    pub(crate) fn new(name: &str, value: impl ToString) -> Self {
        Self { name: format!("waggle:{name}"), value: value.to_string() }
    }
}

impl From<Digest> for Hash {
    fn from(digest: Digest) -> Self {
        Self { alg: "SHA-256", content: digest.to_hex() }
    }
}
