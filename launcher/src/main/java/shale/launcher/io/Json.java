package shale.launcher.io;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;

/** Writes nested maps, lists, strings, numbers and booleans as JSON. */
public final class Json {
    private static final Gson LINE = new GsonBuilder().disableHtmlEscaping().create();

    private Json() {}

    public static String line(Object value) {
        return LINE.toJson(value);
    }

    public static String indented(Object value) {
        return LINE.newBuilder().setPrettyPrinting().create().toJson(value);
    }
}
