package shale.itest;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** An editor's side of the protocol, which shares no code with the server's. */
final class Editor {
    private final Process server;
    private final List<JsonObject> unread = new ArrayList<>();
    private int lastId;

    Editor(Process server) {
        this.server = server;
    }

    void open(Path file, String text) throws IOException {
        tell(
                "textDocument/didOpen",
                Map.of("textDocument", Map.of("uri", uri(file), "languageId", "glsl", "version", 1, "text", text)));
    }

    void change(Path file, int version, String text) throws IOException {
        tell(
                "textDocument/didChange",
                Map.of(
                        "textDocument",
                        Map.of("uri", uri(file), "version", version),
                        "contentChanges",
                        List.of(Map.of("text", text))));
    }

    JsonElement askAt(String feature, Path file, int line, int character) throws IOException {
        return ask(
                "textDocument/" + feature,
                Map.of(
                        "textDocument",
                        Map.of("uri", uri(file)),
                        "position",
                        Map.of("line", line, "character", character)));
    }

    /** The next diagnostics for a version of a file, each as its range and message. */
    List<String> diagnostics(Path file, int version) throws IOException {
        JsonObject published = await(message -> {
                    JsonObject about = message.getAsJsonObject("params");
                    return about != null
                            && about.get("uri").getAsString().equals(uri(file))
                            && about.get("version").getAsInt() == version;
                })
                .getAsJsonObject("params");
        return published.getAsJsonArray("diagnostics").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .map(found -> range(found) + " " + found.get("message").getAsString())
                .toList();
    }

    static String range(JsonObject owner) {
        JsonObject start = owner.getAsJsonObject("range").getAsJsonObject("start");
        JsonObject end = owner.getAsJsonObject("range").getAsJsonObject("end");
        return start.get("line") + ":" + start.get("character") + "-" + end.get("character");
    }

    static String uri(Path file) {
        return file.toUri().toString();
    }

    void tell(String method, Object parameters) throws IOException {
        send(Map.of("method", method, "params", parameters));
    }

    JsonElement ask(String method, Object parameters) throws IOException {
        int id = ++lastId;
        send(Map.of("id", id, "method", method, "params", parameters));
        return await(message -> message.has("id") && message.get("id").getAsInt() == id)
                .get("result");
    }

    private void send(Map<String, Object> fields) throws IOException {
        Map<String, Object> message = new HashMap<>(fields);
        message.put("jsonrpc", "2.0");
        write(new Gson().toJson(message));
    }

    void write(String message) throws IOException {
        byte[] body = message.getBytes(StandardCharsets.UTF_8);
        server.getOutputStream()
                .write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
        server.getOutputStream().write(body);
        server.getOutputStream().flush();
    }

    private JsonObject await(Predicate<JsonObject> wanted) throws IOException {
        for (int i = 0; ; i++) {
            if (i == unread.size()) {
                unread.add(receive());
            }
            if (wanted.test(unread.get(i))) {
                return unread.remove(i);
            }
        }
    }

    private JsonObject receive() throws IOException {
        StringBuilder header = new StringBuilder();
        while (header.indexOf("\r\n\r\n") < 0) {
            int next = server.getInputStream().read();
            if (next < 0) {
                throw new EOFException("the server has ended");
            }
            header.append((char) next);
        }
        int length = Integer.parseInt(
                header.toString().replace("Content-Length:", "").strip());
        String body = new String(server.getInputStream().readNBytes(length), StandardCharsets.UTF_8);
        return JsonParser.parseString(body).getAsJsonObject();
    }
}
