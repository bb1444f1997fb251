muster_module(USES gfx image PACKAGES freetype2 TEST_LINKS muster_gfx_gl muster_test_offscreen)

file(MAKE_DIRECTORY ${MUSTER_DATA_FOLDER}/fonts)
foreach(font DejaVuSans DejaVuSans-Bold DejaVuSerif-Bold DejaVuSansMono)
    find_file(MUSTER_FONT_${font} ${font}.ttf PATHS /usr/share/fonts /usr/local/share/fonts REQUIRED
              PATHS $ENV{MSYSTEM_PREFIX}/share/fonts $ENV{HOME}/Library/Fonts
              PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts dejavu-serif-fonts dejavu-sans-mono-fonts TTF)
    file(CREATE_LINK ${MUSTER_FONT_${font}} ${MUSTER_DATA_FOLDER}/fonts/${font}.ttf COPY_ON_ERROR SYMBOLIC)
endforeach()
