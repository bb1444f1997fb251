muster_module(USES gfx platform PACKAGES imgui)

# Without the font, text is drawn in Dear ImGui's own, which has only ASCII.
find_file(MUSTER_FONT DejaVuSans.ttf PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF DOC "The interface's font")
if(MUSTER_FONT)
    file(CREATE_LINK ${MUSTER_FONT} ${MUSTER_DATA_FOLDER}/interface.ttf SYMBOLIC)
endif()
