using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Newtonsoft.Json.Linq;
using NJsonSchema;
using NSwag;

// Turns one operation into a tool, or throws NotSupportedException.
class ToolMapper(Switches switches)
{
    const int MaxNameLength = 128;
    static readonly string[] Methods = { "get", "post", "put", "patch", "delete" };

    readonly SchemaConverter converter = new(switches);

    public bool IsEnabled(OpenApiOperationDescription description) =>
        Extension(description.Operation.ExtensionData, "x-mcp-enabled") switch
        {
            bool flag => flag,
            string text when switches.Is("opt-in-case", "read") => bool.TryParse(text, out var flag) && flag,
            string text => text == "true",
            _ => false,
        };

    public JObject Map(string name, string slug, OpenApiOperationDescription description)
    {
        var method = description.Method.ToLowerInvariant();
        if (!Methods.Contains(method)) throw new NotSupportedException("method");
        if (string.IsNullOrWhiteSpace(HandlerName(description.Operation))) throw new NotSupportedException("handler");
        return new JObject
        {
            ["name"] = name,
            ["description"] = Description(description),
            ["inputSchema"] = Input(method, description.Operation),
            // Only the measurement reads this, to pair tools with operations.
            ["source"] = $"{slug} {method.ToUpperInvariant()} {description.Path}",
        };
    }

    static object Extension(IDictionary<string, object> data, string key) =>
        data != null && data.TryGetValue(key, out var value) ? value : null;

    string HandlerName(OpenApiOperation operation) =>
        Extension(operation.ExtensionData, "x-operation-handler") switch
        {
            IDictionary<string, object> handler => Extension(handler, "name")?.ToString(),
            JsonSchema handler when switches.Is("handler-schema-keys", "read") => Extension(handler.ExtensionData, "name")?.ToString(),
            _ => null,
        };

    public string Name(string slug, OpenApiOperationDescription description)
    {
        var operation = description.Operation;
        var candidates = new[]
        {
            Extension(operation.ExtensionData, "x-mcp-name")?.ToString(), operation.OperationId,
            $"{description.Method}_{description.Path}",
        }.Where(text => !string.IsNullOrWhiteSpace(text)).Select(Sanitize);
        var name = switches.Is("empty-name", "next-name") ? candidates.First(text => text != "") : candidates.First();
        if (name == "" && switches.Is("empty-name", "dropped")) throw new NotSupportedException("name");
        return switches.Is("name-limit", "with-slug") ? Sanitize($"{slug}_{name}") : $"{slug}_{name}".TrimEnd('_');
    }

    string Sanitize(string text)
    {
        Func<char, bool> keep = switches.Is("non-ascii-name", "kept") ? char.IsLetterOrDigit : char.IsAsciiLetterOrDigit;
        var replaced = string.Concat(text.ToLowerInvariant().Select(c => keep(c) ? c : '_'));
        var name = Regex.Replace(replaced, "_+", "_").Trim('_');
        return name.Length > MaxNameLength ? name[..MaxNameLength] : name;
    }

    string Description(OpenApiOperationDescription description)
    {
        var operation = description.Operation;
        var fallbacks = switches.Is("fallback-description", "summary")
            ? new[] { operation.Summary, operation.Description }
            : new[] { operation.Description, operation.Summary };
        return fallbacks.Prepend(Extension(operation.ExtensionData, "x-mcp-description")?.ToString())
            .FirstOrDefault(text => !string.IsNullOrWhiteSpace(text))
            ?? $"{description.Method.ToUpperInvariant()} {description.Path}";
    }

    JObject Input(string method, OpenApiOperation operation)
    {
        var properties = new JObject();
        var required = new List<string>();
        var headers = new HashSet<string>(StringComparer.OrdinalIgnoreCase);
        var parameters = switches.Is("path-item-parameters", "read")
            ? operation.ActualParameters
            : operation.Parameters.Select(parameter => parameter.ActualParameter);

        foreach (var parameter in parameters)
        {
            switch (parameter.Kind)
            {
                case OpenApiParameterKind.Path or OpenApiParameterKind.Query:
                    AddParameter(parameter, properties, required);
                    break;
                case OpenApiParameterKind.Header or OpenApiParameterKind.Cookie:
                    if (switches.Is(parameter.IsRequired ? "required-header" : "optional-header", "dropped"))
                        throw new NotSupportedException("header");
                    headers.Add(parameter.Name ?? "");
                    break;
                // NSwag lists an OpenAPI 3 request body among the parameters too.
                case OpenApiParameterKind.Body when operation.Parent.Parent.SchemaType != SchemaType.OpenApi3:
                case OpenApiParameterKind.FormData:
                    throw new NotSupportedException("body parameter");
            }
        }

        var body = Body(method, operation);
        if (body != null)
        {
            var schema = converter.ConvertBody(JsonContent(body).Schema ?? throw new NotSupportedException("no schema"));
            foreach (var property in ((JObject)schema["properties"]).Properties())
            {
                if (properties.ContainsKey(property.Name)) throw new NotSupportedException("collision");
                if (headers.Contains(property.Name) && switches.Is("header-named-like-property", "dropped"))
                    throw new NotSupportedException("collision");
                CheckCase(property.Name, properties);
            }
            properties.Merge(schema["properties"]);
            if (body.IsRequired || switches.Is("required-in-optional-body", "kept"))
                required.AddRange(schema["required"]?.Values<string>() ?? []);
        }
        return new JObject { ["type"] = "object", ["properties"] = properties, ["required"] = new JArray(required.Distinct()) };
    }

    void AddParameter(OpenApiParameter parameter, JObject properties, List<string> required)
    {
        if (string.IsNullOrEmpty(parameter.Name))
        {
            if (switches.Is("nameless-parameter", "dropped")) throw new NotSupportedException("no name");
            return;
        }
        if (properties.ContainsKey(parameter.Name))
        {
            if (switches.Is("same-name-in-path-and-query", "dropped")) throw new NotSupportedException("collision");
            if (switches.Is("same-name-in-path-and-query", "first")) return;
        }
        CheckCase(parameter.Name, properties);

        var schema = converter.ConvertArgument(parameter.ActualSchema);
        var keepsSchemas = switches.Is("parameter-description", "schema") && schema.ContainsKey("description");
        if (!string.IsNullOrEmpty(parameter.Description) && !keepsSchemas) schema["description"] = parameter.Description;
        properties[parameter.Name] = schema;
        if (parameter.IsRequired || parameter.Kind == OpenApiParameterKind.Path) required.Add(parameter.Name);
    }

    void CheckCase(string name, JObject properties)
    {
        var other = properties.Property(name, StringComparison.OrdinalIgnoreCase);
        if (other != null && other.Name != name && switches.Is("names-differ-in-case", "dropped"))
            throw new NotSupportedException("collision");
    }

    OpenApiRequestBody Body(string method, OpenApiOperation operation)
    {
        var body = operation.RequestBody;
        if (body == null) return null;
        if (method is "get" or "delete")
        {
            if (switches.Is("body-on-" + method, "dropped")) throw new NotSupportedException("body");
            if (switches.Is("body-on-" + method, "ignored")) return null;
        }
        if (switches.Is("request-body-ref", "read")) body = (OpenApiRequestBody)Switches.ActualRequestBody.GetValue(operation);
        return body.Content.Count == 0 && switches.Is("empty-body", "ignored") ? null : body;
    }

    OpenApiMediaType JsonContent(OpenApiRequestBody body)
    {
        if (body.Content.Count > 1 && switches.Is("several-media-types", "dropped")) throw new NotSupportedException("media types");
        if (!body.Content.TryGetValue("application/json", out var content) && switches.Is("json-variant", "read"))
        {
            content = body.Content
                .FirstOrDefault(entry => entry.Key.Split(';')[0].Trim().Equals("application/json", StringComparison.OrdinalIgnoreCase))
                .Value;
        }
        return content ?? throw new NotSupportedException("media type");
    }
}
