package acme.backend;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import shale.ir.api.service.MachineCode;

/** A compiled shader. */
record AcmeCode(List<Word> words, int registers) implements MachineCode {
    @Override
    public byte[] bytes() {
        ByteBuffer code = ByteBuffer.allocate(words.size() * Word.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        words.forEach(word -> word.encode(code));
        return code.array();
    }

    @Override
    public String listing(Set<Annotation> annotations) {
        StringBuilder listing = new StringBuilder();
        for (int i = 0; i < words.size(); i++) {
            listing.append(String.format(Locale.ROOT, "%4d  %s\n", i, words.get(i)));
        }
        return listing.toString();
    }

    @Override
    public Map<String, Long> statistics() {
        Map<String, Long> figures = new LinkedHashMap<>();
        figures.put("instructions", (long) words.size());
        figures.put("code_bytes", (long) words.size() * Word.BYTES);
        figures.put("waves", 1L);
        figures.put("registers", (long) registers);
        return figures;
    }
}
