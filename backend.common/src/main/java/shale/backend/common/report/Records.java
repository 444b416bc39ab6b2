package shale.backend.common.report;

import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Turns public records into the nested maps and lists of a backend's launch settings. */
public final class Records {
    private Records() {}

    /** Components keep their order and get names in snake case. Enums become names, and bytes hexadecimal text. */
    public static Map<String, Object> describe(Record record) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            String name = component.getName().replaceAll("\\p{Upper}", "_$0").toLowerCase(Locale.ROOT);
            try {
                fields.put(name, plain(component.getAccessor().invoke(record)));
            } catch (ReflectiveOperationException hidden) {
                throw new IllegalArgumentException(record.getClass() + " is not public", hidden);
            }
        }
        return fields;
    }

    private static Object plain(Object value) {
        if (value instanceof Record record) {
            return describe(record);
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(Records::plain).toList();
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, Object> entries = new LinkedHashMap<>();
            map.forEach((key, item) -> entries.put(key.toString(), plain(item)));
            return entries;
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value instanceof Enum<?> constant ? constant.name().toLowerCase(Locale.ROOT) : value;
    }
}
