package shale.launcher.run;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import shale.launcher.io.FileFailure;
import shale.launcher.io.UserPath;
import shale.sim.core.image.Format;
import shale.sim.core.image.Image;
import shale.sim.core.image.Texel;

/** Converts between images of eight bits a channel and picture files. */
public final class Pictures {
    /** The longest side of an image. A texel takes 16 bytes while simulating. */
    public static final int MAXIMUM_SIDE = 2048;

    private Pictures() {}

    /** Reads a PNG or JPEG file. Its top row becomes row 0. */
    public static Image read(UserPath file) {
        BufferedImage picture;
        try {
            picture = ImageIO.read(new ByteArrayInputStream(file.read()));
        } catch (IOException e) {
            throw new FileFailure("read", file.name(), e);
        }
        if (picture == null || Math.max(picture.getWidth(), picture.getHeight()) > MAXIMUM_SIDE) {
            throw new FileFailure(file + " is not a PNG or JPEG picture of at most " + MAXIMUM_SIDE + " pixels a side");
        }
        Image image = Image.plane(Format.RGBA8, picture.getWidth(), picture.getHeight());
        for (int y = 0; y < picture.getHeight(); y++) {
            for (int x = 0; x < picture.getWidth(); x++) {
                float[] color = new Color(picture.getRGB(x, y), true).getComponents(null);
                image.write(x, y, 0, 0, 0, Texel.of(color[0], color[1], color[2], color[3]));
            }
        }
        return image;
    }

    /** Encodes an image in {@link Format#RGBA8}, with row 0 at the top or else at the bottom. */
    public static byte[] png(Image image, boolean topDown) {
        BufferedImage picture = new BufferedImage(image.width(0), image.height(0), BufferedImage.TYPE_INT_ARGB);
        for (int y = 0; y < picture.getHeight(); y++) {
            for (int x = 0; x < picture.getWidth(); x++) {
                Texel texel = image.read(x, topDown ? y : picture.getHeight() - 1 - y, 0, 0, 0);
                picture.setRGB(
                        x, y, new Color(texel.value(0), texel.value(1), texel.value(2), texel.value(3)).getRGB());
            }
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(picture, "png", bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
