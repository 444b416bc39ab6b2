package shale.isa.ir3;

import static shale.isa.ir3.Pieces.all;
import static shale.isa.ir3.Pieces.choice;
import static shale.isa.ir3.Pieces.either;
import static shale.isa.ir3.Pieces.flag;
import static shale.isa.ir3.Pieces.halfFor;
import static shale.isa.ir3.Pieces.is;
import static shale.isa.ir3.Pieces.register;

import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import shale.ir.api.opcode.Floats;

/** The syntax of categories 1 to 4. */
final class ArithmeticGrammar {
    /** Mesa writes unsigned immediates above this in hexadecimal. */
    private static final int LARGEST_DECIMAL = 0x1000;

    private static final String[] FLOATS = {
        "(0.0)",
        "(0.5)",
        "(1.0)",
        "(2.0)",
        "(e)",
        "(pi)",
        "(1/pi)",
        "(1/log2(e))",
        "(log2(e))",
        "(1/log2(10))",
        "(log2(10))",
        "(4.0)"
    };

    private ArithmeticGrammar() {}

    static Syntax ofMove(Ir3Op op) {
        Syntax types = all(".", Pieces.type(Move.SOURCE_TYPE), Pieces.type(Move.DESTINATION_TYPE));
        Syntax rounding = all(" ", choice(Move.ROUNDING, "", "(even)", "(pos_infinity)", "(neg_infinity)"));
        Syntax flags = all(
                Pieces.syncs(true),
                Pieces.join(),
                op == Ir3Op.MOV ? Pieces.repeats(Common.REPEAT) : "",
                flag(Common.UNLOCK, "(ul)"));
        Syntax first =
                all(op.mnemonic(), types, rounding, halfFor(Move.DESTINATION_TYPE), register(Common.DESTINATION));
        return all(
                flags,
                switch (op.format()) {
                    case SWAP -> all(first, written(2), read(0), read(1));
                    case GATHER -> all(first, read(0), read(1), read(2), read(3));
                    case SCATTER -> all(first, written(1), written(2), written(3), read(0));
                    case LANE_MASK ->
                        all(
                                "movmsk.w",
                                choice(Common.REPEAT, "32", "64", "96", "128"),
                                typed(DataType.U32),
                                " ",
                                register(Common.DESTINATION));
                    default -> all(moveTo(types, rounding), ", ", moveSource());
                });
    }

    private static Syntax read(int index) {
        return all(", ", halfFor(Move.SOURCE_TYPE), register(Move.REGISTERS.get(index)));
    }

    private static Syntax written(int index) {
        return all(", ", halfFor(Move.DESTINATION_TYPE), register(Move.REGISTERS.get(index)));
    }

    private static Syntax typed(DataType type) {
        return all(is(Move.SOURCE_TYPE, type.ordinal()), is(Move.DESTINATION_TYPE, type.ordinal()));
    }

    private static Syntax moveTo(Syntax types, Syntax rounding) {
        Syntax name = either(all(either(Stream.of(DataType.values()).map(ArithmeticGrammar::typed)), "mov"), "cov");
        Syntax destination = either(
                all(is(Move.RELATIVE_DESTINATION, 0), register(Common.DESTINATION)),
                all(
                        is(Move.RELATIVE_DESTINATION, 1),
                        relative("r", Common.DESTINATION, Pieces.number(Common.DESTINATION))));
        return either(
                all("mova", typed(DataType.S16), rounding, is(Common.DESTINATION, Registers.A0, "a0.x")),
                all("mova1", typed(DataType.U16), rounding, is(Common.DESTINATION, Registers.A1, "a1.x")),
                all(name, types, rounding, halfFor(Move.DESTINATION_TYPE), destination));
    }

    private static Syntax moveSource() {
        Field immediate = Move.IMMEDIATE;
        Field half = immediate.part(0, 15);
        Syntax hexadecimal = Pieces.spelt(
                immediate,
                "0x\\p{XDigit}{1,8}",
                value -> value > LARGEST_DECIMAL ? "0x" + Long.toHexString(value) : null,
                Long::decode);
        Syntax number = either(
                all(is(Move.SOURCE_TYPE, DataType.F16.ordinal(), "h("), real(half), ")"),
                all(is(Move.SOURCE_TYPE, DataType.F32.ordinal(), "("), real(immediate), ")"),
                all(is(Move.SOURCE_TYPE, DataType.U32.ordinal()), hexadecimal),
                all(is(Move.SOURCE_TYPE, DataType.S16.ordinal()), Pieces.signed(half)),
                all(is(Move.SOURCE_TYPE, DataType.S32.ordinal()), Pieces.signed(immediate)),
                Pieces.number(immediate));
        return all(flag(Move.SOURCE.repeat(), "(r)"), source(Move.SOURCE, halfFor(Move.SOURCE_TYPE), field -> number));
    }

    /** With as many digits as give back the same bits. */
    private static Syntax real(Field field) {
        return Pieces.spelt(
                field,
                "-?(\\d+\\.\\d+(E-?\\d+)?|Infinity|NaN)",
                bits -> Float.toString((float) Floats.value(bits, field.size())),
                text -> Floats.bits(Float.parseFloat(text), field.size()));
    }

    static Syntax ofArithmetic(Ir3Op op) {
        Format format = op.format();
        Syntax full = fullIs(format, 1);
        Syntax half = fullIs(format, 0);
        Syntax destination = either(
                all(is(Common.DESTINATION.part(2, 7), Registers.P0 / 4), is(Alu.CONVERT, 0)),
                all(full, flag(Alu.CONVERT, "h")),
                all(half, choice(Alu.CONVERT, "h", "")));
        Syntax sources = new Syntax.Sequence(format.sources().stream()
                .map(slot -> all(
                        ", ",
                        modifiers(format, slot),
                        source(slot, either(full, all(half, "h")), field -> immediate(format, field))))
                .toList());
        return all(
                Pieces.syncs(true),
                Pieces.join(),
                format == Format.COMBINE ? "" : flag(Alu.SATURATE, "(sat)"),
                repeatsOrNops(format),
                flag(Common.UNLOCK, "(ul)"),
                op.mnemonic(),
                format == Format.COMPARE ? all(".", choice(Alu.CONDITION, Alu.Condition.values())) : "",
                " ",
                format.category() == 2 ? flag(Alu.END_INPUT, "(ei)") : "",
                destination,
                register(Common.DESTINATION),
                sources);
    }

    /** Holds where the sources are full registers, for 1, or half ones, for 0. */
    private static Syntax fullIs(Format format, int full) {
        return switch (format) {
            case FULL_TERNARY, HALF_TERNARY -> (format == Format.FULL_TERNARY) == (full == 1) ? all() : either();
            case COMBINE -> is(Alu.COMBINE_FULL, full);
            default -> is(Alu.FULL, full);
        };
    }

    private static Syntax repeatsOrNops(Format format) {
        Syntax repeats = Pieces.repeats(Common.REPEAT);
        return showsNops(format)
                ? either(all(is(Common.REPEAT, 0), choice(format.nops(), "", "(nop1) ", "(nop2) ", "(nop3) ")), repeats)
                : repeats;
    }

    private static Syntax modifiers(Format format, SourceSlot slot) {
        Field negate = Objects.requireNonNull(slot.negate());
        Syntax sign = slot.absolute() == null
                ? flag(negate, "(neg)")
                : choice(negate.continuedIn(slot.absolute()), "", "(neg)", "(abs)", "(absneg)");
        Syntax advances = flag(slot.repeat(), "(r)");
        return all(sign, showsNops(format) ? either(is(Common.REPEAT, 0), advances) : advances);
    }

    /** Mesa prints the nops after an input instruction as the (r) bits that hold them. */
    private static boolean showsNops(Format format) {
        return format.carriesNops() && format != Format.INPUT;
    }

    private static Syntax immediate(Format format, Field field) {
        return format == Format.COMBINE
                ? Pieces.number(field)
                : either(
                        all(is(Alu.FULL, 1), Pieces.signed(field)),
                        all(is(Alu.FULL, 0), "h(", Pieces.signed(field), ")"));
    }

    private static Syntax source(SourceSlot slot, Syntax half, Function<Field, Syntax> immediate) {
        return either(slot.forms().stream()
                .map(form -> all(
                        new Syntax.Fixed("", form.mask(), form.bits()),
                        switch (form.kind()) {
                            case REGISTER -> all(half, register(form.value()));
                            case CONSTANT -> all(half, Pieces.constant(form.value()));
                            case IMMEDIATE -> immediate.apply(form.value());
                            case FLOAT -> all(is(Alu.FULL, 1), choice(form.value(), FLOATS));
                            case HALF_FLOAT -> all(is(Alu.FULL, 0, "h"), choice(form.value(), FLOATS));
                            case RELATIVE_REGISTER ->
                                all(half, relative("r", form.value(), Pieces.signed(form.value())));
                            case RELATIVE_CONSTANT ->
                                all(half, relative("c", form.value(), Pieces.signed(form.value())));
                        })));
    }

    private static Syntax relative(String file, Field field, Syntax offset) {
        return all(file, "<a0.x", either(is(field, 0), all(" + ", offset)), ">");
    }
}
