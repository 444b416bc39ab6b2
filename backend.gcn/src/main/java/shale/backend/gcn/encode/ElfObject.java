package shale.backend.gcn.encode;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import shale.backend.gcn.lower.Frame;
import shale.isa.gcn.Chip;

/** Wraps code in a relocatable ELF64 object for AMDGPU, with a symbol for the entry point and one for constant data. */
final class ElfObject {
    private static final byte[] IDENTITY = {0x7f, 'E', 'L', 'F', 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0};
    private static final short RELOCATABLE = 1;
    private static final short MACHINE_AMDGPU = 224;
    private static final int FLAGS_GFX803 = 0x2a;
    private static final int FLAGS_GFX900 = 0x2c;
    private static final short HEADER_BYTES = 64;
    private static final short SECTION_BYTES = 64;
    private static final int SYMBOL_BYTES = 24;

    /** The hardware takes a program's address without its low eight bits. */
    private static final int CODE_ALIGNMENT = 256;

    private static final short TEXT_SECTION = 1;
    private static final short STRING_SECTION = 3;
    private static final short SECTIONS = 4;
    private static final int TYPE_BITS = 1;
    private static final int TYPE_SYMBOLS = 2;
    private static final int TYPE_STRINGS = 3;
    private static final int ALLOCATED_AND_EXECUTABLE = 6;
    private static final byte GLOBAL_OBJECT = 0x11;
    private static final byte GLOBAL_FUNCTION = 0x12;

    private final String strings;
    private final ByteBuffer out;

    private ElfObject(String strings, int size) {
        this.strings = strings;
        out = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }

    static byte[] of(byte[] code, int instructionBytes, Chip chip, String entry) {
        String data = entry + "_data";
        String strings = String.join("\0", "", ".text", ".symtab", ".strtab", entry, data, "");
        boolean hasData = code.length > instructionBytes;
        int symbolStart = Frame.roundUp(CODE_ALIGNMENT + code.length, Long.BYTES);
        int stringStart = symbolStart + (hasData ? 3 : 2) * SYMBOL_BYTES;
        int sectionStart = Frame.roundUp(stringStart + strings.length(), Long.BYTES);
        ElfObject object = new ElfObject(strings, sectionStart + SECTIONS * SECTION_BYTES);

        object.header(chip, sectionStart);
        object.out.position(CODE_ALIGNMENT).put(code).position(symbolStart + SYMBOL_BYTES);
        object.symbol(entry, GLOBAL_FUNCTION, 0, instructionBytes);
        if (hasData) {
            object.symbol(data, GLOBAL_OBJECT, instructionBytes, code.length - instructionBytes);
        }
        object.out.put(strings.getBytes(StandardCharsets.US_ASCII)).position(sectionStart + SECTION_BYTES);
        object.section(".text", TYPE_BITS, CODE_ALIGNMENT, code.length, CODE_ALIGNMENT);
        object.section(".symtab", TYPE_SYMBOLS, symbolStart, stringStart - symbolStart, Long.BYTES);
        object.section(".strtab", TYPE_STRINGS, stringStart, strings.length(), 1);
        return object.out.array();
    }

    private void header(Chip chip, int sectionStart) {
        out.put(IDENTITY).putShort(RELOCATABLE).putShort(MACHINE_AMDGPU).putInt(1);
        // No entry address and no program headers.
        out.putLong(0).putLong(0).putLong(sectionStart);
        out.putInt(chip == Chip.GFX900 ? FLAGS_GFX900 : FLAGS_GFX803);
        out.putShort(HEADER_BYTES).putInt(0);
        out.putShort(SECTION_BYTES).putShort(SECTIONS).putShort(STRING_SECTION);
    }

    private void symbol(String name, byte kind, int start, int size) {
        out.putInt(offset(name)).put(kind).put((byte) 0).putShort(TEXT_SECTION);
        out.putLong(start).putLong(size);
    }

    private void section(String name, int type, int start, int size, int alignment) {
        boolean symbols = type == TYPE_SYMBOLS;
        out.putInt(offset(name)).putInt(type).putLong(type == TYPE_BITS ? ALLOCATED_AND_EXECUTABLE : 0);
        out.putLong(0).putLong(start).putLong(size);
        // A symbol table links to its names, and says where its global symbols begin.
        out.putInt(symbols ? STRING_SECTION : 0).putInt(symbols ? 1 : 0);
        out.putLong(alignment).putLong(symbols ? SYMBOL_BYTES : 0);
    }

    private int offset(String name) {
        return strings.indexOf("\0" + name + "\0") + 1;
    }
}
