using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using NJsonSchema;

// Turns NJsonSchema's model into the JSON Schema of a tool, or throws NotSupportedException.
class SchemaConverter(Switches switches)
{
    const int MaxDepth = 8;

    static readonly JsonObjectType[] PlainFirst =
    {
        JsonObjectType.String, JsonObjectType.Integer, JsonObjectType.Number, JsonObjectType.Boolean,
        JsonObjectType.Array, JsonObjectType.Object,
    };
    static readonly JsonObjectType[] ContainerFirst = [JsonObjectType.Object, JsonObjectType.Array, .. PlainFirst[..4]];

    readonly int bodyLevel = int.Parse(switches["body-level"]);

    public JObject ConvertArgument(JsonSchema schema) => Convert(schema, bodyLevel + 1);

    public JObject ConvertBody(JsonSchema schema)
    {
        var body = Convert(schema, bodyLevel);
        return body["properties"] != null ? body : throw new NotSupportedException("not an object with properties");
    }

    JObject Convert(JsonSchema schema, int depth) => Convert([schema], depth);

    JObject Convert(IEnumerable<JsonSchema> definitions, int depth)
    {
        var parts = new List<JsonSchema>();
        foreach (var schema in definitions) Collect(schema.ActualSchema, parts, new Stack<JsonSchema>());
        var properties = Properties(parts);
        var types = Types(parts, properties.Count > 0);
        var isContainer = types.Contains(JsonObjectType.Object) || types.Contains(JsonObjectType.Array);
        if (depth > MaxDepth && (isContainer || switches.Is("plain-value-is-a-level", "yes")))
            throw new NotSupportedException("too deep");

        var result = new JObject();
        var names = types.Select(type => type.ToString().ToLowerInvariant()).ToList();
        if (names.Count > 0) result["type"] = names.Count == 1 ? names[0] : new JArray(names);
        CopyKeywords(parts, types, result);
        if (types.Contains(JsonObjectType.Array)) AddItems(parts, depth, result);
        if (types.Contains(JsonObjectType.Object)) AddProperties(parts, properties, depth, result);
        return result;
    }

    // Lists the schemas that this gateway merges into a schema, and then the schema itself.
    void Collect(JsonSchema schema, List<JsonSchema> parts, Stack<JsonSchema> open)
    {
        if (open.Contains(schema)) throw new NotSupportedException("recursive");
        if (parts.Contains(schema)) return;
        open.Push(schema);
        if (schema.AllOf.Count > 0 && switches.Is("all-of", "dropped")) throw new NotSupportedException("allOf");
        if (switches.Is("all-of", "merged"))
        {
            foreach (var member in schema.AllOf) Collect(member.ActualSchema, parts, open);
        }
        foreach (var union in new[] { schema.OneOf, schema.AnyOf }.Where(union => union.Count > 0))
        {
            var branches = union.Select(branch => branch.ActualSchema).Where(branch => branch.Type != JsonObjectType.Null).ToList();
            if (branches.Count == 1 && switches.Is("nullable-union", "read")) Collect(branches[0], parts, open);
            else if (switches.Is("union", "dropped")) throw new NotSupportedException("oneOf or anyOf");
        }
        open.Pop();
        parts.Add(schema);
    }

    // Returns the definitions of each property that count.
    List<JsonSchemaProperty[]> Properties(List<JsonSchema> parts)
    {
        var groups = parts.SelectMany(part => part.Properties.Values).GroupBy(property => property.Name);
        return groups.Select(group => group.Count() == 1 ? group.ToArray() : switches["all-of-repeated-property"] switch
        {
            "merged" => group.ToArray(),
            "first" => [group.First()],
            // This is NJsonSchema's own merge.
            "last" => [parts[^1].ActualProperties.GetValueOrDefault(group.Key) ?? group.Last()],
            _ => throw new NotSupportedException("repeated property"),
        }).ToList();
    }

    JsonObjectType[] Types(List<JsonSchema> parts, bool hasProperties)
    {
        var flags = parts.Select(part => part.Type).LastOrDefault(type => type != JsonObjectType.None);
        if (flags == JsonObjectType.None)
        {
            return switches[hasProperties ? "untyped-object" : "untyped-value"] switch
            {
                "object" => [JsonObjectType.Object],
                "string" => [JsonObjectType.String],
                "any" => [],
                _ => throw new NotSupportedException("no type"),
            };
        }
        var types = PlainFirst.Where(type => flags.HasFlag(type)).ToArray();
        if (types.Length == 0 || flags.HasFlag(JsonObjectType.File)) throw new NotSupportedException("type");
        if (types.Length == 1)
        {
            var refusesNull = flags.HasFlag(JsonObjectType.Null) && switches.Is("nullable-type", "dropped");
            return refusesNull ? throw new NotSupportedException("type") : types;
        }
        return switches["several-types"] switch
        {
            "kept" => types,
            "plain-first" => [types[0]],
            "container-first" => [ContainerFirst.First(types.Contains)],
            _ => throw new NotSupportedException("several types"),
        };
    }

    void AddItems(List<JsonSchema> parts, int depth, JObject result)
    {
        var item = parts.Select(part => part.Item).LastOrDefault(item => item != null);
        if (item != null) result["items"] = Convert(item, depth + 1);
        else if (switches.Is("array-without-items", "string")) result["items"] = new JObject { ["type"] = "string" };
        else if (switches.Is("array-without-items", "dropped")) throw new NotSupportedException("no items");
    }

    void AddProperties(List<JsonSchema> parts, List<JsonSchemaProperty[]> properties, int depth, JObject result)
    {
        var values = parts.Select(part => part.AdditionalPropertiesSchema).LastOrDefault(schema => schema != null);
        var isDictionary = values != null && switches.Is("additional-properties", "copied");
        if (isDictionary) result["additionalProperties"] = Convert(values, depth + 1);
        if (properties.Count == 0)
        {
            if (!isDictionary && switches.Is("free-form-object", "dropped")) throw new NotSupportedException("no properties");
            return;
        }
        var kept = properties.Where(definitions => switches.Is("read-only", "kept") || !definitions[^1].IsReadOnly).ToList();
        result["properties"] = new JObject(kept.Select(definitions => new JProperty(definitions[0].Name, Convert(definitions, depth + 1))));

        // IsRequired looks only at the list of the schema that defines the property.
        var required = kept.Where(definitions => switches.Is("all-of-required", "read")
            ? parts.Any(part => part.RequiredProperties.Contains(definitions[0].Name))
            : definitions.Any(property => property.IsRequired)).Select(definitions => definitions[0].Name);
        if (required.Any()) result["required"] = new JArray(required);
    }

    void CopyKeywords(List<JsonSchema> parts, JsonObjectType[] types, JObject result)
    {
        void Set(string keyword, Func<JsonSchema, object> read)
        {
            var value = parts.Select(read).LastOrDefault(value => value != null);
            if (value != null) result[keyword] = JToken.FromObject(value);
        }
        void Copy(string name, string keyword, Func<JsonSchema, object> read)
        {
            if (switches.Is(name, "copied")) Set(keyword, read);
        }
        static object NotZero(int count) => count > 0 ? count : null;

        Set("description", s => string.IsNullOrEmpty(s.Description) ? null : s.Description);
        Copy("format", "format", s => s.Format);
        Copy("pattern", "pattern", s => s.Pattern);
        Copy("enum", "enum", s => s.IsEnumeration ? s.Enumeration.Select(value => Typed(value, types)).ToList() : null);
        Copy("default", "default", s => Typed(s.Default, types));
        var marksExclusive = switches.Is("exclusive-range", "copied");
        Copy("range", "minimum", s => s.IsExclusiveMinimum && marksExclusive ? null : s.Minimum);
        Copy("range", "maximum", s => s.IsExclusiveMaximum && marksExclusive ? null : s.Maximum);
        Copy("exclusive-range", "exclusiveMinimum", s => s.IsExclusiveMinimum ? s.Minimum : s.ExclusiveMinimum);
        Copy("exclusive-range", "exclusiveMaximum", s => s.IsExclusiveMaximum ? s.Maximum : s.ExclusiveMaximum);
        Copy("multiple-of", "multipleOf", s => s.MultipleOf);
        Copy("length", "minLength", s => s.MinLength);
        Copy("length", "maxLength", s => s.MaxLength);
        Copy("item-count", "minItems", s => NotZero(s.MinItems));
        Copy("item-count", "maxItems", s => NotZero(s.MaxItems));
        Copy("property-count", "minProperties", s => NotZero(s.MinProperties));
        Copy("property-count", "maxProperties", s => NotZero(s.MaxProperties));
        Copy("unique-items", "uniqueItems", s => s.UniqueItems ? true : null);
    }

    // NSwag hands over the numbers and booleans of a YAML document as text.
    object Typed(object value, JsonObjectType[] types)
    {
        if (value is not string text || switches.Is("yaml-values", "text") || types.Contains(JsonObjectType.String)) return value;
        if (bool.TryParse(text, out var flag)) return flag;
        return decimal.TryParse(text, out var number) ? number : value;
    }
}
