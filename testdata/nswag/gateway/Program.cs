// A stand-in for the gateway, written from its manual on the real NSwag's object model. It is not Cora.
// It draws random settings for what the manual leaves open, and prints one JSON line for each:
// the settings, and the tool list that such a gateway serves.
//
//   gateway FIRST-SEED COUNT FILE...      A file's name is its listener's slug.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using NSwag;

record Listener(string Slug, OpenApiDocument Document);

static class Program
{
    static void Main(string[] args)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        using var output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false));
        var listeners = args.Skip(2).Select(Load).Where(listener => listener != null).ToList();
        foreach (var seed in Enumerable.Range(int.Parse(args[0]), int.Parse(args[1])))
        {
            var switches = new Switches(seed);
            var reply = new JObject { ["switches"] = switches.ToJson(), ["tools"] = Discover(listeners, switches) };
            output.WriteLine(reply.ToString(Formatting.None));
        }
    }

    static Listener Load(string file)
    {
        var text = File.ReadAllText(file);
        try
        {
            var loading = file.EndsWith(".json") ? OpenApiDocument.FromJsonAsync(text) : OpenApiYamlDocument.FromYamlAsync(text);
            return new Listener(Path.GetFileNameWithoutExtension(file), loading.GetAwaiter().GetResult());
        }
        catch (Exception)
        {
            return null;
        }
    }

    static JArray Discover(List<Listener> listeners, Switches switches)
    {
        var mapper = new ToolMapper(switches);
        var names = new HashSet<string> { "echo", "calculator", "get_time" };
        var tools = new JArray();
        foreach (var listener in listeners)
        {
            foreach (var operation in listener.Document.Operations.Where(mapper.IsEnabled))
            {
                try
                {
                    var name = mapper.Name(listener.Slug, operation);
                    if (names.Contains(name)) continue;
                    if (switches.Is("dropped-operation-name", "taken")) names.Add(name);
                    tools.Add(mapper.Map(name, listener.Slug, operation));
                    names.Add(name);
                }
                catch (Exception e) when (e is NotSupportedException or InvalidOperationException)
                {
                    // The real gateway writes a trace log here, and goes on.
                }
            }
        }
        return tools;
    }
}
