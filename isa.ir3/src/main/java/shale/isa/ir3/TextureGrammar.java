package shale.isa.ir3;

import static shale.isa.ir3.Pieces.all;
import static shale.isa.ir3.Pieces.choice;
import static shale.isa.ir3.Pieces.either;
import static shale.isa.ir3.Pieces.flag;
import static shale.isa.ir3.Pieces.is;
import static shale.isa.ir3.Pieces.number;
import static shale.isa.ir3.Pieces.register;

import java.util.function.Function;
import java.util.stream.Stream;

/** The syntax of category 5. */
final class TextureGrammar {
    private TextureGrammar() {}

    static Syntax of(Ir3Op op) {
        Format format = op.format();
        Syntax start = all(Pieces.syncs(false), Pieces.join(), op.mnemonic());
        Syntax operands = operands(format);
        return switch (format) {
            case CLUSTER_BROADCAST -> all(start, ".w", choice(Texture.CLUSTER, "2", "4", "8", "16"), operands);
            case DERIVATIVE, UNTYPED_DERIVATIVE -> all(start, flag(Texture.PROJECTIVE, ".p"), operands);
            case QUAD_BROADCAST, QUAD_SWAP -> all(start, operands);
            default ->
                all(
                        start,
                        flag(Texture.THREE_DIMENSIONS, ".3d"),
                        flag(Texture.ARRAY, ".a"),
                        flag(Texture.OFFSET, ".o"),
                        flag(Texture.PROJECTIVE, ".p"),
                        flag(Texture.SHADOW, ".s"),
                        withDescriptors(operands, format == Format.SAMPLE || format == Format.SAMPLE_LEVEL));
        };
    }

    private static Syntax operands(Format format) {
        Syntax type = format == Format.UNTYPED_DERIVATIVE ? all() : all("(", Pieces.type(Texture.TYPE), ")");
        Syntax mask = choice(Texture.WRITE_MASK, 16, TextureGrammar::components);
        Syntax half = all(", ", choice(Texture.FULL, "h", ""));
        Syntax extras = all(half, register(Texture.EXTRAS));
        return all(
                " ",
                type,
                "(",
                mask,
                ")",
                Pieces.halfFor(Texture.TYPE),
                register(Common.DESTINATION),
                format == Format.QUERY ? is(Texture.FULL, 1) : all(half, register(Texture.COORDINATES)),
                format == Format.SAMPLE_LEVEL || format == Format.QUAD_BROADCAST
                        ? extras
                        : format == Format.SAMPLE ? either(is(Texture.OFFSET, 0), extras) : "");
    }

    private static String components(int mask) {
        StringBuilder names = new StringBuilder();
        for (int i = 0; i < 4; i++) {
            names.append((mask >> i & 1) == 0 ? "" : "xyzw".charAt(i));
        }
        return names.toString();
    }

    private static Syntax withDescriptors(Syntax operands, boolean sampled) {
        Function<Field, Syntax> sampler = field -> sampled ? all(", s#", number(field)) : all();
        Syntax extended = either(Stream.of(Texture.Mode.values())
                .map(mode -> all(
                        is(Texture.MODE, mode.ordinal()),
                        !mode.isIndirect() ? "" : mode.isNonUniform() ? ".s2en.nonuniform" : ".s2en.uniform",
                        mode.isBindless() ? all(".base", number(Texture.BASE)) : "",
                        operands,
                        mode.isIndirect()
                                ? all(mode.isBindless() ? ", " : ", h", register(Texture.INDICES))
                                : mode.usesA1()
                                        ? sampler.apply(Texture.INDICES)
                                        : all(sampler.apply(Texture.SAMPLER), ", t#", number(Texture.TEXTURE)),
                        mode.usesA1() ? ", a1.x" : "")));
        return either(
                all(
                        is(Texture.EXTENDED, 0),
                        operands,
                        sampler.apply(Texture.SAMPLER),
                        ", t#",
                        number(Texture.BOUND_TEXTURE)),
                all(is(Texture.EXTENDED, 1), extended));
    }
}
