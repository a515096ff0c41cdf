using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using NSwag;

// One switch for each question of docs/calibrate.md, with the same names.
class Switches
{
    static readonly string[] Keywords =
    {
        "enum", "format", "default", "pattern", "range", "exclusive-range", "multiple-of", "length", "item-count",
        "property-count", "unique-items",
    };

    // NSwag 14.0 and older have no way to reach the target of a request body's $ref.
    public static readonly System.Reflection.PropertyInfo ActualRequestBody =
        typeof(OpenApiOperation).GetProperty("ActualRequestBody");

    readonly Dictionary<string, string> values = new();

    public Switches(int seed)
    {
        // Random's first draws are alike for neighbouring seeds, so the seed is hashed.
        var random = new Random(BitConverter.ToInt32(System.Security.Cryptography.SHA256.HashData(BitConverter.GetBytes(seed))));
        void Draw(string name, params string[] options) => values[name] = options[random.Next(options.Length)];

        Draw("opt-in-case", "read", "dropped");
        Draw("handler-schema-keys", "read", "dropped");
        Draw("non-ascii-name", "kept", "replaced");
        Draw("empty-name", "slug-only", "next-name", "dropped");
        Draw("name-limit", "with-slug", "without-slug");
        Draw("dropped-operation-name", "free", "taken");
        Draw("fallback-description", "summary", "description");
        Draw("path-item-parameters", "read", "ignored");
        Draw("optional-header", "ignored", "dropped");
        Draw("required-header", "ignored", "dropped");
        Draw("header-named-like-property", "ignored", "dropped");
        Draw("same-name-in-path-and-query", "first", "last", "dropped");
        Draw("names-differ-in-case", "kept", "dropped");
        Draw("nameless-parameter", "ignored", "dropped");
        Draw("parameter-description", "parameter", "schema");
        Draw("json-variant", "read", "dropped");
        Draw("several-media-types", "read", "dropped");
        Draw("empty-body", "ignored", "dropped");
        Draw("request-body-ref", "read", "not read");
        Draw("body-on-get", "read", "ignored", "dropped");
        Draw("body-on-delete", "read", "ignored", "dropped");
        Draw("required-in-optional-body", "kept", "ignored");
        Draw("all-of", "merged", "ignored", "dropped");
        Draw("all-of-repeated-property", "merged", "first", "last", "dropped");
        Draw("all-of-required", "read", "ignored");
        Draw("union", "ignored", "dropped");
        Draw("nullable-union", "read", "like-union");
        Draw("nullable-type", "read", "dropped");
        Draw("several-types", "kept", "plain-first", "container-first", "dropped");
        Draw("untyped-object", "object", "dropped");
        Draw("untyped-value", "any", "string", "dropped");
        Draw("array-without-items", "any", "string", "dropped");
        Draw("free-form-object", "kept", "dropped");
        Draw("additional-properties", "copied", "ignored");
        Draw("read-only", "kept", "ignored");
        Draw("body-level", "0", "1");
        Draw("plain-value-is-a-level", "yes", "no");
        foreach (var keyword in Keywords) Draw(keyword, "copied", "ignored");
        Draw("yaml-values", "typed", "text");

        // What follows from the code, and can't be chosen apart from the rest.
        if (Is("optional-header", "dropped")) values["required-header"] = "dropped";
        if (ActualRequestBody == null || !Is("request-body-ref", "read")) values["request-body-ref"] = this["empty-body"];
    }

    public string this[string name] => values[name];

    public bool Is(string name, string value) => values[name] == value;

    public JObject ToJson() => new(values.Select(pair => new JProperty(pair.Key, pair.Value)));
}
